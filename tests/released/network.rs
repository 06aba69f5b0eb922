use std::error::Error;
use std::fmt::Debug;
use std::io;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use rocada::chess::{Color, Piece, Position, Square};
use rocada::eval::network::{
    HIDDEN_ONE, INPUTS_PER_BUCKET, Layout, Network, NetworkError, OUTPUT_BUCKETS, OUTPUT_ONE,
    SCORE_SCALE, Shape, View,
};

const _: i32 = HIDDEN_ONE;

const _: usize = INPUTS_PER_BUCKET;

fields! { Layout:
    inputs: Range<usize>, biases: Range<usize>, outputs: Range<usize>, output_biases: Range<usize>,
}
implements! { Layout: Clone, Debug, Send, Sync }
functions! { Layout:
    fn weight_count(this: &Layout) -> usize;
}

implements! { Network: Send, Sync }
functions! { Network:
    fn built_in() -> Arc<Network>;
    fn load(path: &Path) -> Result<Network, NetworkError>;
    fn from_bytes(bytes: &[u8]) -> Result<Network, NetworkError>;
    fn to_bytes(this: &Network) -> Vec<u8>;
    fn zeroed(shape: Shape) -> io::Result<Network>;
    fn shape(this: &Network) -> Shape;
    fn weights(this: &Network) -> &[i16];
    fn weights_mut(this: &mut Network) -> &mut [i16];
    fn evaluate(this: &Network, position: &Position) -> i32;
    fn piece_worth(this: &Network, position: &Position, square: Square) -> Option<i32>;
}

variants! { NetworkError: Unreadable(io::Error), Foreign, Version(u32), Shape, Size, Checksum }
implements! { NetworkError: Error, From<io::Error>, Send, Sync }

const _: usize = OUTPUT_BUCKETS;

const _: i32 = OUTPUT_ONE;

const _: i32 = SCORE_SCALE;

implements! { Shape: Copy, Debug, Eq, Send, Sync }
functions! { Shape:
    fn new(width: usize, king_buckets: [u8; 32]) -> Option<Shape>;
    fn width(this: &Shape) -> usize;
    fn king_buckets(this: &Shape) -> [u8; 32];
    fn king_bucket_count(this: &Shape) -> usize;
    fn view(this: &Shape, side: Color, king: Square) -> View;
    fn layout(this: &Shape) -> Layout;
}

implements! { View: Copy, Debug, Eq, Send, Sync }
functions! { View:
    fn bucket(this: View) -> usize;
    fn input(this: View, piece: Piece, square: Square) -> usize;
}

free_functions! { rocada::eval::network:
    fn output_bucket(men: u32) -> usize;
}
