//! Solves king, bishop and knight against king, backwards from the mates.
//!
//! Each placement of the three men has a set of the bare king's squares, so one operation settles
//! 64 positions. `src/knowledge/bishop_and_knight.rs` reads the result.

type Squares = u64;

const PLACEMENTS: usize = 64 * 32 * 64;
const FILE_A: Squares = 0x0101_0101_0101_0101;
const FILE_H: Squares = FILE_A << 7;

/// The winner's men. The bishop is on a dark square.
#[derive(Clone, Copy)]
struct Men {
    king: usize,
    bishop: usize,
    knight: usize,
}

impl Men {
    fn all() -> impl Iterator<Item = Self> {
        let is_dark = |square: usize| square / 8 % 2 == square % 2;
        (0..64 * 64 * 64)
            .map(|digits| Self {
                king: digits / 4096,
                bishop: digits / 64 % 64,
                knight: digits % 64,
            })
            .filter(move |men| is_dark(men.bishop) && men.occupied().count_ones() == 3)
    }

    fn index(self) -> usize {
        (self.king * 32 + self.bishop / 2) * 64 + self.knight
    }

    fn occupied(self) -> Squares {
        1 << self.king | 1 << self.bishop | 1 << self.knight
    }
}

/// A placement, with the attacks of each of its men.
struct Placement {
    men: Men,
    king: Squares,
    bishop: Squares,
    knight: Squares,
}

impl Placement {
    fn new(men: Men) -> Self {
        let bishop = diagonals(1 << men.bishop, men.occupied());
        Self { men, king: around(1 << men.king), bishop, knight: leaps(1 << men.knight) }
    }

    fn attacked(&self) -> Squares {
        self.king | self.bishop | self.knight
    }

    /// Where the bare king, being to move, is mated or can step only to squares in `won`.
    fn lost(&self, won: Squares) -> Squares {
        let is_legal = !(self.king | self.men.occupied());
        let is_no_stalemate = self.attacked() | around(!self.attacked());
        is_legal & is_no_stalemate & !around(!self.attacked() & !won)
    }

    /// The placements one move away. Every move can be played backwards.
    fn neighbours(&self) -> impl Iterator<Item = Men> {
        let (men, empty) = (self.men, !self.men.occupied());
        let kings = each(self.king & empty).map(move |king| Men { king, ..men });
        let bishops = each(self.bishop & empty).map(move |bishop| Men { bishop, ..men });
        let knights = each(self.knight & empty).map(move |knight| Men { knight, ..men });
        kings.chain(bishops).chain(knights)
    }
}

/// With the winner to move: the moves to mate, or 0 if there is none. It is indexed by king, dark
/// square of the bishop, knight and bare king, and leaves out kings on the upper four ranks.
pub fn moves_to_mate() -> Vec<u8> {
    let placements: Vec<_> = Men::all().map(Placement::new).collect();
    let mut table = vec![0; PLACEMENTS * 64];
    let [mut won, mut lost, mut leads_to_lost] = [(); 3].map(|()| vec![0; PLACEMENTS]);

    for moves in 1.. {
        for placement in &placements {
            let index = placement.men.index();
            let fresh = placement.lost(won[index]) & !lost[index];
            if fresh != 0 {
                lost[index] |= fresh;
                placement.neighbours().for_each(|men| leads_to_lost[men.index()] |= fresh);
            }
        }

        let mut is_complete = true;
        for placement in &placements {
            let index = placement.men.index();
            let is_legal = !(placement.attacked() | placement.men.occupied());
            for bare_king in each(leads_to_lost[index] & is_legal & !won[index]) {
                won[index] |= 1 << bare_king;
                table[index * 64 + bare_king] = moves;
                is_complete = false;
            }
        }
        if is_complete {
            break;
        }
    }
    table.truncate(table.len() / 2);
    table
}

fn each(mut squares: Squares) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (squares != 0).then_some(squares.trailing_zeros() as usize);
        squares &= squares.wrapping_sub(1);
        lowest
    })
}

fn east(squares: Squares) -> Squares {
    (squares & !FILE_H) << 1
}

fn west(squares: Squares) -> Squares {
    (squares & !FILE_A) >> 1
}

fn around(squares: Squares) -> Squares {
    let beside = east(squares) | west(squares);
    beside | (beside | squares) << 8 | (beside | squares) >> 8
}

fn leaps(knight: Squares) -> Squares {
    let (near, far) = (east(knight) | west(knight), east(east(knight)) | west(west(knight)));
    near << 16 | near >> 16 | far << 8 | far >> 8
}

fn diagonals(bishop: Squares, occupied: Squares) -> Squares {
    let mut attacks = 0;
    for sideways in [east, west] {
        let (mut up, mut down) = (bishop, bishop);
        while up | down != 0 {
            (up, down) = (sideways(up) << 8, sideways(down) >> 8);
            attacks |= up | down;
            (up, down) = (up & !occupied, down & !occupied);
        }
    }
    attacks
}
