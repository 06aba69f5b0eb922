// Which inputs a view has, numbered as in the engine's src/eval/network/inputs.rs.

const u64 FILE_A = 0x0101010101010101, FILE_H = FILE_A << 7;

INLINE u64 step(u64 squares, int east, int north) {
    squares = east > 0 ? (squares & ~FILE_H) << 1 : east < 0 ? (squares & ~FILE_A) >> 1 : squares;
    return north > 0 ? squares << 8 * north : squares >> 8 * -north;
}

// The squares that some men of one role attack. Pawns go `forward`.
INLINE u64 attacks(int role, u64 men, u64 empty, int forward) {
    if (role == PAWN) return step(men, 1, forward) | step(men, -1, forward);
    u64 reached = 0;
    UNROLLED for (int direction = 0; direction < 9; direction++) {
        int east = direction % 3 - 1, north = direction / 3 - 1;
        bool is_diagonal = east && north;
        if (direction == 4 || (role == ROOK && is_diagonal) || (role < ROOK && !is_diagonal)) continue;
        u64 front = step(men, east, north);
        if (role == KNIGHT) {
            reached |= step(front, east, 0) | step(front, 0, north);
        } else if (role == KING) {
            reached |= front;
        } else {
            for (; front; front = step(front & empty, east, north)) reached |= front;
        }
    }
    return reached;
}

INLINE int pawn_number(int color, int square) { return 12 * (square % 8) + 6 * color + square / 8 - 1; }

// A thread for each sample of a batch.
KERNEL draw(int threads, const Sample* pool, int pool_size, int step_number, Sample* batch) {
    EACH_THREAD(index) {
        u64 hash = u64(step_number) << 32 | index;
        for (int round = 0; round < 3; round++) hash = (hash ^ hash >> 31) * 0x9e3779b97f4a7c15;
        batch[index] = pool[(hash >> 32) * pool_size >> 32];
    }
}

// A thread for each view. It lists the view's rows and, for the backward pass, puts the view on
// the list that each of those rows has for its chunk of the batch.
KERNEL list_inputs(int threads, const Sample* samples, const u8* king_buckets, u16* rows,
                   int* row_counts, u16* users, int* user_counts) {
    EACH_THREAD(view) {
        const Sample& sample = samples[view / 2];
        int side = view % 2, flip = 56 * side ^ (sample.kings[side] % 8 < 4 ? 0 : 7);
        int king = sample.kings[side] ^ flip, count = 0;
        u16* own_rows = rows + MOST_INPUTS * view;
        auto add = [&](int row) {
            if (count < MOST_INPUTS) own_rows[count++] = row;
        };

        u8 board[64];
        u64 men[12] = {}, all = 0, squares = occupied(sample);
        for (int place = 0; squares; place++) {
            int square = pop_square(squares) ^ flip, man = piece(sample, place) ^ side;
            board[square] = man;
            men[man] |= 1ULL << square;
            all |= 1ULL << square;
            add(768 * king_buckets[king / 8 * 4 + king % 4] + 64 * man + square);
        }

        for (int attacker = 0; attacker < 12; attacker++) {
            u64 targets = attacks(attacker / 2, men[attacker], ~all, 1 - attacker % 2 * 2);
            for (targets &= all ^ men[2 * KING] ^ men[2 * KING + 1]; targets;) {
                int square = pop_square(targets), target = board[square];
                int kind = 4 * (6 * (target / 2) + attacker / 2) + 2 * (target % 2) + attacker % 2;
                add(FIRST_THREAT + 64 * kind + square);
            }
        }

        for (u64 pawns = men[0] | men[1]; pawns;) {
            int pawn = pop_square(pawns), one = pawn_number(board[pawn], pawn);
            u64 file = FILE_A << pawn % 8;
            for (u64 partners = pawns & (file | step(file, 1, 0) | step(file, -1, 0)); partners;) {
                int partner = pop_square(partners), other = pawn_number(board[partner], partner);
                add(FIRST_PAWN_PAIR + 23 * min(one, other) + max(one, other));
            }
        }

        row_counts[view] = count;
        _Pragma("unroll 4") for (int input = 0; input < count; input++) {
            u64 list = view / CHUNK * ROWS + own_rows[input];
            users[list * CHUNK + atomicAdd(user_counts + list, 1)] = view % CHUNK;
        }
    }
}
