// The tallies of the engine's src/eval/network/tallies.rs, which explains them.

const int PLENTIFUL_KINDS = 12;

// A side's men, and the squares that they attack.
struct Army {
    u64 by_role[6], attacks_by_role[6], men, attacks, double_attacks;
};

INLINE Army army(const Board& board, u64 men, int forward) {
    Army army = {{}, {}, men};
    UNROLLED for (int role = PAWN; role <= KING; role++) {
        army.by_role[role] = board.by_role[role] & men;
        u64 reached = attacks(role, army.by_role[role], ~(board.ours | board.theirs), forward);
        army.attacks_by_role[role] = reached;
        army.double_attacks |= army.attacks & reached;
        army.attacks |= reached;
    }
    return army;
}

INLINE u64 up(u64 squares) { return squares << 8; }
INLINE u64 down(u64 squares) { return squares >> 8; }
INLINE u64 and_below(u64 squares) { return squares | slide(squares, ~0ULL, 0, -1); }
INLINE u64 and_neighbours(u64 squares) { return squares | attacks(KING, squares); }

// Writes every second number of `tallies`, as the two sides take turns there.
INLINE void count_tallies(const Board& board, const Army& us, const Army& them, float* tallies) {
    u64 pawns = us.by_role[PAWN], knights = us.by_role[KNIGHT], rooks = us.by_role[ROOK];
    u64 by_pawn = us.attacks_by_role[PAWN], by_knight = us.attacks_by_role[KNIGHT];
    u64 by_bishop = us.attacks_by_role[BISHOP], by_rook = us.attacks_by_role[ROOK];
    u64 by_queen = us.attacks_by_role[QUEEN];
    u64 their_pawns = them.by_role[PAWN], their_rooks = them.by_role[ROOK];
    u64 their_queens = them.by_role[QUEEN], their_king = them.by_role[KING];
    u64 by_their_pawn = them.attacks_by_role[PAWN], around_their_king = them.attacks_by_role[KING];
    u64 empty = ~(board.ours | board.theirs), far_half = ~0ULL << 32;

    u64 open = ~us.men & ~by_their_pawn;
    u64 overpowered =
        us.double_attacks & ~them.double_attacks & (them.attacks_by_role[QUEEN] | around_their_king);
    u64 safe = ~us.men & (~them.attacks | overpowered), safe_leaps = by_knight & safe;
    u64 king_walk = us.by_role[KING];
    UNROLLED for (int move = 0; move < 3; move++) king_walk |= and_neighbours(king_walk) & ~them.attacks & ~pawns;

    u64 diagonal = attacks(BISHOP, their_king, empty), straight = attacks(ROOK, their_king, empty);
    u64 aimed_at_king =
        attacks(BISHOP, their_king, empty | diagonal) & (us.by_role[BISHOP] | us.by_role[QUEEN]) |
        attacks(ROOK, their_king, empty | straight) & (rooks | us.by_role[QUEEN]);
    u64 knight_checks = attacks(KNIGHT, their_king) & by_knight;
    u64 bishop_checks = diagonal & by_bishop, rook_checks = straight & by_rook;

    u64 their_pieces = them.men & ~their_pawns & ~their_king, hanging = us.attacks & ~them.attacks;
    u64 outranked = their_pieces & by_pawn | (their_rooks | their_queens) & (by_knight | by_bishop) |
                    their_queens & by_rook;
    u64 near_queen = attacks(KNIGHT, their_queens);
    u64 near_prey = attacks(KNIGHT, their_rooks | their_pieces & ~them.attacks & ~their_queens);

    u64 single_steps = up(pawns) & empty, pushes = single_steps | up(single_steps & rank(2)) & empty;
    u64 safe_pushes = pushes & ~by_their_pawn & (us.attacks | ~them.attacks);
    u64 ever_by_their_pawn = and_below(by_their_pawn);
    u64 passed = pawns & ~and_below(down(their_pawns)) & ~ever_by_their_pawn;
    u64 unhindered = passed & ~and_below(down(them.attacks & ~us.attacks | them.men));
    u64 may_advance = empty & (~them.attacks | us.attacks & ~them.double_attacks);

    u64 notable[TALLIES / 2] = {
        by_knight & open,
        by_bishop & open,
        by_rook & open,
        by_queen & open,
        by_queen & safe,
        safe_pushes,
        attacks(KNIGHT, safe_leaps) & open & far_half,
        (by_rook | rooks) & ~them.attacks & ~pawns & far_half,
        king_walk & far_half,
        us.attacks & them.attacks & ~by_their_pawn & ~them.double_attacks,
        by_queen & safe & and_neighbours(around_their_king),
        around_their_king & ~them.men & ~us.attacks,
        knight_checks & safe,
        bishop_checks & safe,
        rook_checks & safe,
        (diagonal | straight) & by_queen & safe,
        (knight_checks | bishop_checks | rook_checks) & ~us.men,
        around_their_king & us.attacks & ~them.double_attacks,
        (around_their_king | down(around_their_king)) & by_pawn,
        aimed_at_king,
        hanging & their_pawns,
        hanging & their_pieces,
        outranked,
        attacks(PAWN, safe_pushes) & them.men & ~their_pawns,
        safe_leaps & (near_queen | near_prey),
        safe_leaps & (knight_checks & (near_queen | near_prey) | near_queen & near_prey),
        rooks & ~and_below(pawns),
        (by_knight | knights) & by_pawn & ~ever_by_their_pawn & far_half,
        up(passed) & may_advance & far_half,
        unhindered & far_half,
        unhindered & (rank(5) | rank(6)),
        unhindered & rank(6),
    };
    UNROLLED for (int kind = 0; kind < TALLIES / 2; kind++) {
        int count = __popcll(notable[kind]) * (kind < PLENTIFUL_KINDS ? 8 : 48);
        tallies[2 * kind] = min(count, 127) * (1.0f / BYTE_ONE);
    }
}
