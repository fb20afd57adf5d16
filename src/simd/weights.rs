//! The weights of a dense layer, laid out as the kernels read them.

pub const DENSE_OUTPUTS: usize = 16;

/// For each four inputs, a cache line with every output's four weights.
#[derive(Clone, PartialEq, Eq)]
#[repr(align(64))]
pub struct DenseWeights<const QUADS: usize>(pub(super) [[[i8; 4]; DENSE_OUTPUTS]; QUADS]);

impl<const QUADS: usize> DenseWeights<QUADS> {
    pub const ZERO: Self = Self([[[0; 4]; DENSE_OUTPUTS]; QUADS]);

    pub fn get(&self, output: usize, input: usize) -> i8 {
        self.0[input / 4][output][input % 4]
    }

    pub fn set(&mut self, output: usize, input: usize, weight: i8) {
        self.0[input / 4][output][input % 4] = weight;
    }
}
