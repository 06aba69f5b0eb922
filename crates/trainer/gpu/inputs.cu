// Which inputs a view has, numbered as in the engine's src/eval/network/inputs.rs.

// The first small layer takes both sides' products, and then the tallies.
const int HEAD_INPUTS = WIDTH + TALLIES;

INLINE int pawn_number(const Board& board, int square) {
    return 12 * (square % 8) + 6 * (board.theirs >> square & 1) + square / 8 - 1;
}

// A thread for each view. It lists the view's rows, and counts its tallies.
KERNEL list_inputs(int threads, const Sample* samples, const u8* king_buckets, u16* rows,
                   int* row_counts, float* head_inputs) {
    EACH_THREAD(view) {
        const Sample& sample = samples[view / 2];
        int side = view % 2, flip = 56 * side ^ (sample.kings[side] % 8 < 4 ? 0 : 7);
        int king = sample.kings[side] ^ flip, count = 0;
        u16* own_rows = rows + MOST_INPUTS * view;
        auto add = [&](int row) {
            if (count < MOST_INPUTS) own_rows[count++] = row;
        };
        Board board = unpacked(sample, side, flip);
        auto man_at = [&](int square) {
            return 2 * role_at(board, 1ULL << square) + int(board.theirs >> square & 1);
        };
        Army armies[2] = {army(board, board.ours, 1), army(board, board.theirs, -1)};
        count_tallies(board, armies[0], armies[1], head_inputs + view / 2 * HEAD_INPUTS + WIDTH + side);

        u64 all = board.ours | board.theirs;
        for (u64 squares = all; squares;) {
            int square = pop_square(squares);
            add(768 * king_buckets[king / 8 * 4 + king % 4] + 64 * man_at(square) + square);
        }

        UNROLLED for (int attacker = 0; attacker < 12; attacker++) {
            u64 targets = armies[attacker % 2].attacks_by_role[attacker / 2];
            for (targets &= all ^ board.by_role[KING]; targets;) {
                int square = pop_square(targets), target = man_at(square);
                int kind = 4 * (6 * (target / 2) + attacker / 2) + 2 * (target % 2) + attacker % 2;
                add(FIRST_THREAT + 64 * kind + square);
            }
        }

        for (u64 pawns = board.by_role[PAWN]; pawns;) {
            int pawn = pop_square(pawns), one = pawn_number(board, pawn);
            u64 file = FILE_A << pawn % 8;
            for (u64 partners = pawns & (file | step(file, 1, 0) | step(file, -1, 0)); partners;) {
                int other = pawn_number(board, pop_square(partners));
                add(FIRST_PAWN_PAIR + 23 * min(one, other) + max(one, other));
            }
        }
        row_counts[view] = count;
    }
}

// For the backward pass, 32 threads put a view on the list that each of its rows has for its chunk
// of the batch.
KERNEL list_users(int threads, const u16* rows, const int* row_counts, u16* users, int* user_counts) {
    EACH_THREAD(thread) {
        int view = thread / 32;
        for (int input = thread % 32; input < row_counts[view]; input += 32) {
            u64 list = view / CHUNK * ROWS + rows[MOST_INPUTS * view + input];
            users[list * CHUNK + atomicAdd(user_counts + list, 1)] = view % CHUNK;
        }
    }
}
