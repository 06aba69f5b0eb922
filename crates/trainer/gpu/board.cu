// A position as bitboards, with White to move.

const u64 FILE_A = 0x0101010101010101, FILE_H = FILE_A << 7;

INLINE u64 rank(int number) { return 0xffULL << 8 * number; }

INLINE u64 step(u64 squares, int east, int north) {
    squares = east > 0 ? (squares & ~FILE_H) << 1 : east < 0 ? (squares & ~FILE_A) >> 1 : squares;
    return north > 0 ? squares << 8 * north : squares >> 8 * -north;
}

INLINE u64 shifted(u64 squares, int places) { return places > 0 ? squares << places : squares >> -places; }

// Up to the first man in that direction, by Kogge and Stone's doubling, which does not branch.
INLINE u64 slide(u64 men, u64 empty, int east, int north) {
    empty &= step(~0ULL, east, north);
    UNROLLED for (int distance = 1; distance < 8; distance *= 2) {
        men |= empty & shifted(men, distance * (east + 8 * north));
        empty &= shifted(empty, distance * (east + 8 * north));
    }
    return step(men, east, north);
}

// The squares that some men of one role attack. Pawns go `forward`.
INLINE u64 attacks(int role, u64 men, u64 empty = 0, int forward = 1) {
    if (role == PAWN) return step(men, 1, forward) | step(men, -1, forward);
    u64 reached = 0;
    UNROLLED for (int direction = 0; direction < 9; direction++) {
        int east = direction % 3 - 1, north = direction / 3 - 1;
        bool is_diagonal = east && north;
        if (direction == 4 || (role == ROOK && is_diagonal) || (role < ROOK && !is_diagonal)) continue;
        u64 front = step(men, east, north);
        if (role == KNIGHT) reached |= step(front, east, 0) | step(front, 0, north);
        else reached |= role == KING ? front : slide(men, empty, east, north);
    }
    return reached;
}

// Roles are looped over, never computed, so that the boards stay in registers.
struct Board {
    u64 by_role[6], ours, theirs;
};

INLINE int role_at(const Board& board, u64 square) {
    int found = PAWN;
    UNROLLED for (int role = KNIGHT; role <= KING; role++) found = board.by_role[role] & square ? role : found;
    return found;
}

// Every square is exclusive-ored with `flip`, and with `side` 1 the colours change places.
INLINE Board unpacked(const Sample& sample, int side = 0, int flip = 0) {
    Board board = {};
    u64 squares = occupied(sample);
    for (int place = 0; squares; place++) {
        u64 square = 1ULL << (pop_square(squares) ^ flip);
        int man = piece(sample, place) ^ side;
        UNROLLED for (int role = PAWN; role <= KING; role++) board.by_role[role] |= man / 2 == role ? square : 0;
        board.ours |= man % 2 ? 0 : square;
        board.theirs |= man % 2 ? square : 0;
    }
    return board;
}

INLINE Sample packed(const Board& board) {
    u64 all = board.ours | board.theirs, low = 0, high = 0, kings = board.by_role[KING];
    int place = 0;
    for (u64 squares = all; squares; squares &= squares - 1, place++) {
        u64 square = squares & -squares;
        u64 man = u64(2 * role_at(board, square) + ((board.theirs & square) != 0)) << place % 16 * 4;
        low |= place < 16 ? man : 0;
        high |= place < 16 ? 0 : man;
    }
    return {{u32(all), u32(all >> 32)},
            {u32(low), u32(low >> 32), u32(high), u32(high >> 32)},
            {u8(__ffsll(kings & board.ours) - 1), u8(__ffsll(kings & board.theirs) - 1)},
            0};
}

INLINE u64 upside_down(u64 squares) {
    squares = squares >> 8 & 0x00ff00ff00ff00ff | (squares & 0x00ff00ff00ff00ff) << 8;
    squares = squares >> 16 & 0x0000ffff0000ffff | (squares & 0x0000ffff0000ffff) << 16;
    return squares >> 32 | squares << 32;
}

// As the other side sees it.
INLINE Board turned(const Board& board) {
    Board other = {{}, upside_down(board.theirs), upside_down(board.ours)};
    UNROLLED for (int role = PAWN; role <= KING; role++) other.by_role[role] = upside_down(board.by_role[role]);
    return other;
}
