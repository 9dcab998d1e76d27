//! `gridhall sudoku generate`

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::cli::batch::{Answers, Batch, Threads};
use crate::cli::wrong_usage;
use crate::rules::game::Unlimited;
use crate::rules::sudoku::{Generator, Grade, Size, Variant};

#[derive(clap::Args)]
pub(crate) struct Generate {
    /// The rules
    #[arg(long, value_name = "V", default_value = "classic", ignore_case = true)]
    variant: Variant,

    /// 4, 6, 9 or 16 [default: 9, or 6 for sixy]
    #[arg(long, value_name = "N")]
    size: Option<Size>,

    /// How hard [default: as few givens as will do, at whatever grade]
    #[arg(long, value_name = "G", ignore_case = true)]
    grade: Option<Grade>,

    /// How many
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,

    /// The same seed gives the same puzzles, of which a diabolical one may need a guess [default:
    /// random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    threads: Threads,
}

impl Generate {
    pub(super) fn run(&self) -> anyhow::Result<()> {
        let size = self.size.unwrap_or(self.variant.sizes()[0]);
        let generator = Generator::new(self.variant, size, self.grade)
            .unwrap_or_else(|reason| wrong_usage(reason));
        self.threads.start()?;
        let batch = Batch::new("the seed", Some(self.count), false);
        // A seed for each puzzle, so that the threads do not change what is made.
        let mut seeds = Xoshiro256PlusPlus::seed_from_u64(self.seed.unwrap_or_else(rand::random));
        batch.run((0..self.count).map(|_| Ok(seeds.next_u64())), |seeds| {
            let mut answers = Answers::default();
            let puzzles = match self.seed {
                Some(_) => generator.generate_all(&seeds),
                None => generator.generate_all_fair(&seeds, &Unlimited(0)),
            };
            answers.results.extend(puzzles.iter().map(|puzzle| format!("{puzzle}\n")));
            batch.progress.inc(seeds.len() as u64);
            answers
        })
    }
}
