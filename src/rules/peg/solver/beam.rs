//! A breadth-first search that keeps only the most promising positions at each depth.
//!
//! If it never has to drop one, it has tried everything, and its failure is a proof.

use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;
use foldhash::HashSet;

use super::Verdict;
use crate::rules::game::JobContext;
use crate::rules::peg::{Hole, Holes, Jump, Lattice, Problem};

/// How many positions are expanded between looks at the [`JobContext`].
const STRETCH: usize = 2048;

/// What two pegs that touch are worth, against remoteness. Pegs that keep together can go on
/// jumping, and those far from the goal are best cleared first.
const TOUCHING: i32 = 32;

/// How far from the goal's middle remoteness is measured. From the very middle, a position's mirror
/// images would all cost the same, and would fill the beam with copies of one line of play.
const OFF_CENTER: [f64; 2] = [0.25, 0.15];

/// How a position was reached: which one at the depth before, and by what jump.
type Trail = (u32, Jump);

#[derive(Clone, Copy)]
struct Node {
    pegs: Holes,
    /// The sum of its pegs' remoteness.
    remoteness: i32,
    /// Lower is more promising.
    cost: i32,
}

/// The widest beam that fits in `bytes`.
pub(super) fn widest(problem: Problem, bytes: usize) -> usize {
    // The set of positions seen is at worst under half full, and there are up to two for each kept.
    let candidate = size_of::<(Node, Trail)>() + 5 * size_of::<Holes>() / 2;
    bytes / (size_of::<Node>() + 2 * candidate + problem.pegs.len() * size_of::<Trail>())
}

/// `None` if it was stopped.
pub(super) fn search(problem: Problem, width: usize, context: &dyn JobContext) -> Option<Verdict> {
    let mut next = Depth::new(problem, width);
    let mut nodes = vec![Node { pegs: problem.pegs, remoteness: 0, cost: 0 }];
    let mut trails: Vec<Vec<Trail>> = Vec::new();
    for _ in 1..problem.pegs.len() {
        for (first, stretch) in (0..).step_by(STRETCH).zip(nodes.chunks(STRETCH)) {
            context.should_continue().then_some(())?;
            dispatch!(Level::new(), simd => expand(simd, stretch, first, &mut next));
        }
        let trail;
        (nodes, trail) = next.finish();
        trails.push(trail);
    }
    let Some(mut index) = nodes.iter().position(|node| problem.is_won_by(node.pegs)) else {
        return Some(if next.has_dropped { Verdict::Unknown } else { Verdict::Lost });
    };
    let back = trails.iter().rev().map(|trail| {
        let (parent, jump) = trail[index];
        index = parent as usize;
        jump
    });
    let mut jumps: Vec<_> = back.collect();
    jumps.reverse();
    Some(Verdict::Winnable(jumps))
}

/// Compiled for each processor, for the sake of its instructions that count bits.
#[simd]
fn expand<S: Simd>(_: S, nodes: &[Node], first: u32, next: &mut Depth) {
    let shape = next.problem.shape;
    for (parent, node) in (first..).zip(nodes) {
        shape.each_jump(
            node.pegs,
            #[inline(always)]
            |jump| next.offer(node, (parent, jump)),
        );
    }
}

/// The positions one jump deeper, as they are gathered.
struct Depth {
    problem: Problem,
    width: usize,
    home_holes: Holes,
    remoteness: [i32; 128],
    candidates: Vec<(Node, Trail)>,
    seen: HashSet<Holes>,
    /// Enough candidates cost less than this already.
    cutoff: i32,
    has_dropped: bool,
}

impl Depth {
    fn new(problem: Problem, width: usize) -> Self {
        Self {
            problem,
            width,
            home_holes: problem.home_holes(),
            remoteness: remoteness(problem),
            candidates: Vec::new(),
            seen: HashSet::default(),
            cutoff: i32::MAX,
            has_dropped: false,
        }
    }

    #[inline(always)]
    fn offer(&mut self, parent: &Node, trail @ (_, jump): Trail) {
        let pegs = parent.pegs ^ jump.holes();
        let weight = |hole: Hole| self.remoteness[hole.index()];
        let remoteness =
            parent.remoteness + weight(jump.end()) - weight(jump.start()) - weight(jump.middle());
        let touching = |step: &u8| (pegs.0 & pegs.0 >> step).count_ones() as i32;
        let touching: i32 = self.problem.shape.lattice().steps().iter().map(touching).sum();
        let cost = remoteness - TOUCHING * touching;
        if cost < self.cutoff && !(pegs & self.home_holes).is_empty() && self.seen.insert(pegs) {
            self.candidates.push((Node { pegs, remoteness, cost }, trail));
            if self.candidates.len() == 2 * self.width {
                self.narrow();
                self.seen.clear();
                self.seen.extend(self.candidates.iter().map(|(node, _)| node.pegs));
            }
        }
    }

    fn narrow(&mut self) {
        if self.candidates.len() > self.width {
            let (_, (first_dropped, _), _) =
                self.candidates.select_nth_unstable_by_key(self.width, |(node, _)| node.cost);
            self.cutoff = first_dropped.cost;
            self.candidates.truncate(self.width);
            self.has_dropped = true;
        }
    }

    fn finish(&mut self) -> (Vec<Node>, Vec<Trail>) {
        self.narrow();
        self.seen.clear();
        self.cutoff = i32::MAX;
        self.candidates.drain(..).unzip()
    }
}

/// The square of each hole's distance from the middle of the goal, in half holes.
fn remoteness(problem: Problem) -> [i32; 128] {
    let point = |hole: Hole| match (hole.row() as f64, hole.col() as f64) {
        (row, col) if problem.shape.lattice() == Lattice::Triangular => {
            [row * 0.75_f64.sqrt(), col - row / 2.0]
        }
        (row, col) => [row, col],
    };
    let middle = [0, 1].map(|axis| {
        problem.goal.iter().map(|hole| point(hole)[axis]).sum::<f64>() / problem.goal.len() as f64
            + OFF_CENTER[axis]
    });
    std::array::from_fn(|index| {
        let [down, across] = point(Hole(index as u8));
        (4.0 * ((down - middle[0]).powi(2) + (across - middle[1]).powi(2))) as i32
    })
}
