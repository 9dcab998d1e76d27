//! The sets of vector instructions that the solvers are compiled for.

use fearless_simd::Level;

/// Every one that this processor has, the best first. The solvers give the same answers on each.
pub fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let lesser = [
        best.as_avx2().map(Level::Avx2),
        best.as_sse4_2().map(Level::Sse4_2),
        Some(Level::baseline()),
    ];
    #[cfg(not(target_arch = "x86_64"))]
    let lesser = [Some(Level::baseline())];
    let mut levels: Vec<_> = [best].into_iter().chain(lesser.into_iter().flatten()).collect();
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    levels
}
