// Enough of the rules to make plausible positions. A sample knows no castling rights and no en passant
// square, so a king may castle whenever it and the rook are at home, and no pawn is taken in passing.
// Pawns become queens.

// Each has one square. No move has none.
struct Move {
    u64 from, to;
};

INLINE int worth(int role) {
    return role == PAWN ? 100 : role <= BISHOP ? 300 : role == ROOK ? 500 : role == QUEEN ? 900 : 10000;
}

// Of both colours, when only the men on `all` are left.
INLINE u64 attackers(const Board& board, u64 square, u64 all) {
    const u64(&men)[6] = board.by_role;
    u64 pawns = attacks(PAWN, square, 0, -1) & board.ours | attacks(PAWN, square) & board.theirs;
    return all & (pawns & men[PAWN] | attacks(KNIGHT, square) & men[KNIGHT] |
                  attacks(BISHOP, square, ~all) & (men[BISHOP] | men[QUEEN]) |
                  attacks(ROOK, square, ~all) & (men[ROOK] | men[QUEEN]) | attacks(KING, square) & men[KING]);
}

INLINE bool is_attacked(const Board& board, u64 squares) {
    return attackers(board, squares, board.ours | board.theirs) & board.theirs;
}

INLINE bool is_check(const Board& board) { return is_attacked(board, board.by_role[KING] & board.ours); }

INLINE bool promotes(const Board& board, Move move) {
    return move.from & board.by_role[PAWN] & rank(6);
}

// White is still to move afterwards.
INLINE Board moved(Board board, Move move) {
    int role = promotes(board, move) ? QUEEN : role_at(board, move.from);
    UNROLLED for (int each = PAWN; each <= KING; each++)
        board.by_role[each] = board.by_role[each] & ~(move.from | move.to) | (each == role ? move.to : 0);
    u64 rook = role != KING || move.from != 0x10 ? 0 : move.to == 0x40 ? 0xa0 : move.to == 0x04 ? 0x09 : 0;
    board.by_role[ROOK] ^= rook;
    board.ours ^= move.from ^ move.to ^ rook;
    board.theirs &= ~move.to;
    return board;
}

INLINE int immediate_gain(const Board& board, Move move) {
    return (move.to & board.theirs ? worth(role_at(board, move.to)) : 0) +
           (promotes(board, move) ? worth(QUEEN) - worth(PAWN) : 0);
}

// Whether the move wins that much once both sides have taken on its square, least man first.
INLINE bool exchange_gains(const Board& board, Move move, int threshold) {
    // The side that has just taken is content while `surplus` is not negative.
    int surplus = immediate_gain(board, move) - threshold;
    int at_stake = worth(promotes(board, move) ? QUEEN : role_at(board, move.from));
    u64 all = (board.ours | board.theirs) ^ move.from;
    for (bool we_took = true;; we_took = !we_took) {
        if (surplus < 0) return !we_took;
        if (surplus >= at_stake) return we_took;
        u64 takers = attackers(board, move.to, all) & (we_took ? board.theirs : board.ours), least = 0;
        if (!takers) return we_took;
        UNROLLED for (int role = KING; role >= PAWN; role--)
            least = takers & board.by_role[role] ? takers & board.by_role[role] : least;
        least &= -least;
        surplus = at_stake - surplus - 1;
        at_stake = worth(role_at(board, least));
        all ^= least;
    }
}

// Some may leave the king in check. Without `quiet`, only captures and promotions.
template <class Visitor> INLINE void for_each_move(const Board& board, bool quiet, Visitor visit) {
    u64 empty = ~(board.ours | board.theirs), rooks = board.by_role[ROOK] & board.ours;
    _Pragma("unroll 1") for (int role = PAWN; role <= KING; role++) {
        u64 men = 0;
        UNROLLED for (int each = PAWN; each <= KING; each++) men |= each == role ? board.by_role[each] : 0;
        for (men &= board.ours; men; men &= men - 1) {
            u64 from = men & -men, targets = attacks(role, from, empty);
            if (role == PAWN) {
                u64 front = from << 8 & empty;
                targets = targets & board.theirs | front | (front & rank(2)) << 8 & empty;
            } else if (role == KING && from == 0x10 && quiet) {
                if (rooks & 0x80 && !(~empty & 0x60) && !is_attacked(board, 0x30)) targets |= 0x40;
                if (rooks & 0x01 && !(~empty & 0x0e) && !is_attacked(board, 0x18)) targets |= 0x04;
            }
            targets &= ~board.ours & (quiet ? ~0ULL : board.theirs | (role == PAWN ? rank(7) : 0));
            for (; targets; targets &= targets - 1) visit(Move{from, targets & -targets});
        }
    }
}

// The biggest capture that wins something, or the best escape from a check, or no move.
INLINE Move forcing_move(const Board& board, bool in_check) {
    Move best = {};
    int best_merit = -2;
    for_each_move(board, in_check, [&](Move move) {
        int gain = immediate_gain(board, move);
        if (gain <= best_merit || (in_check && is_check(moved(board, move)))) return;
        // Bishop for knight is a trade, not a win.
        bool is_sound = exchange_gains(board, move, in_check ? 0 : 50);
        int merit = is_sound ? gain : -1;
        if (merit > best_merit && (in_check || (is_sound && !is_check(moved(board, move))))) {
            best = move;
            best_merit = merit;
        }
    });
    return best;
}
