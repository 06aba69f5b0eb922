// Quick games, as in ../src/generate/distil.rs. Each move is judged by the student at the end of the
// captures that it allows, and some of the positions met on the way are kept.

const int LONGEST_LINE = 12;
// Smaller endings are left to the CPU, which has the tablebases.
const int FEWEST_MEN = 5;
// A game ends after so many plies in a row beyond LOPSIDED, or with no capture or pawn move.
const int LOPSIDED = 1200, LOPSIDED_PLIES = 6, IDLE_PLIES = 24;
// The most that chance adds to a move's value. The gap keeps games close.
const float NOISE_AHEAD = 240, NOISE_BEHIND = 100;
// The share of level positions that is kept, and the value at which it is half that.
const float KEPT_SHARE = 0.25f, HALF_INTEREST = 700;
const float INTEREST_WITH_A_WINNING_CAPTURE = 0.25f;

struct Game {
    // Its score is positive if the side to move is ahead. With no men, the game has yet to start.
    Sample position;
    short idle_plies, lopsided_plies;
};

// A move that was tried.
struct Trial {
    Sample after;
    // The plies from the game's position to the quiet one, and the place of that among the leaves.
    // No plies mean no move.
    int plies, leaf;
    bool is_idle, allows_winning_capture;
};

// A thread for each game and try. A try has every TRIES-th move to choose from, and prefers captures.
KERNEL try_moves(int threads, const Game* games, int round, Trial* trials, Sample* leaves, int* leaf_count) {
    EACH_THREAD(thread) {
        Board board = unpacked(games[thread / TRIES].position);
        Trial& trial = trials[thread];
        Dice dice = {round, thread, 0};
        Move chosen = {};
        int number = 0;
        float best_merit = -1;
        for_each_move(board, true, [&](Move move) {
            if (number++ % TRIES != thread % TRIES) return;
            float merit = immediate_gain(board, move) + dice.share();
            if (merit > best_merit) chosen = move, best_merit = merit;
        });
        trial.plies = 0;
        // Small sacrifices are tried too; the teacher may like them.
        if (!chosen.from || is_check(moved(board, chosen)) || !exchange_gains(board, chosen, -100)) continue;
        trial.is_idle = !(chosen.from & board.by_role[PAWN]) && !(chosen.to & board.theirs);

        for (int plies = 1; plies <= LONGEST_LINE; plies++) {
            board = turned(moved(board, chosen));
            bool in_check = is_check(board);
            chosen = forcing_move(board, in_check);
            if (plies == 1) {
                trial.after = packed(board);
                trial.allows_winning_capture = chosen.from && !in_check;
            }
            if (chosen.from) continue;
            // A mate has nothing to teach, so the game avoids it.
            if (!in_check) trial.plies = plies;
            break;
        }
        if (trial.plies) leaves[trial.leaf = atomicAdd(leaf_count, 1)] = packed(board);
    }
}

// A thread for each game and try.
KERNEL keep_positions(int threads, const Trial* trials, const Sample* leaves, const float* values, int round,
                      Sample* kept, int* kept_count) {
    EACH_THREAD(thread) {
        const Trial& trial = trials[thread];
        if (!trial.plies) continue;
        Dice dice = {round, thread, 1};
        float size = values[trial.leaf] / HALF_INTEREST;
        float share = KEPT_SHARE * max(1 / (1 + size * size), 0.1f);
        auto keep = [&](const Sample& sample, float chance) {
            if (dice.share() < chance && __popcll(occupied(sample)) >= FEWEST_MEN)
                kept[atomicAdd(kept_count, 1)] = sample;
        };
        keep(leaves[trial.leaf], share);
        if (trial.allows_winning_capture) keep(trial.after, share * INTEREST_WITH_A_WINNING_CAPTURE);
    }
}

// A thread for each game. One that is over starts again.
KERNEL choose_moves(int threads, Game* games, const Trial* trials, const float* values, int round,
                    const Sample* starts, int start_count, int* games_begun) {
    EACH_THREAD(index) {
        Game game = games[index];
        Dice dice = {round, index, 2};
        float noise = game.position.score > 0 ? NOISE_AHEAD : NOISE_BEHIND, best_merit = 0, best_value = 0;
        const Trial* best = nullptr;
        for (const Trial* trial = trials + TRIES * index; trial < trials + TRIES * (index + 1); trial++) {
            if (!trial->plies) continue;
            float value = trial->plies % 2 ? -values[trial->leaf] : values[trial->leaf];
            float merit = value + noise * dice.share();
            if (!best || merit > best_merit) best = trial, best_merit = merit, best_value = value;
        }
        if (best) {
            game.position = best->after;
            game.position.score = best_value < 0 ? 1 : -1;
            game.idle_plies = best->is_idle ? game.idle_plies + 1 : 0;
            game.lopsided_plies = fabsf(best_value) > LOPSIDED ? game.lopsided_plies + 1 : 0;
        }
        if (!best || game.idle_plies == IDLE_PLIES || game.lopsided_plies == LOPSIDED_PLIES ||
            __popcll(occupied(game.position)) < FEWEST_MEN) {
            game = {starts[dice.below(start_count)]};
            atomicAdd(games_begun, 1);
        }
        games[index] = game;
    }
}

// A thread for each sample of a batch.
KERNEL draw(int threads, const Sample* pool, int pool_size, int step_number, Sample* batch) {
    EACH_THREAD(index) batch[index] = pool[Dice{step_number, index, 3}.below(pool_size)];
}
