//! Linting in process, beside a bare pulldown-cmark pass. `benches/run.py` also calls this to
//! write the text for its own measurements.

mod text;

use std::error::Error;
use std::hint::black_box;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::time::{Duration, Instant};
use std::{env, fs, io};

use prlint::harness::Linter;
use pulldown_cmark::{Options, Parser};

const DESCRIPTIONS: usize = 5_000;
const ROUNDS: usize = 15;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).filter(|argument| argument != "--bench").collect();
    match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["files", folder] => write_files(Path::new(folder)),
        ["records", count] => write_records(count.parse()?),
        _ => measure(),
    }
}

fn measure() -> Result<(), Box<dyn Error>> {
    let linter = Linter::new(Some(text::TEMPLATE), "", None)?;
    let bodies: Vec<String> = (0..DESCRIPTIONS).map(text::description).collect();
    let options =
        Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS | Options::ENABLE_FOOTNOTES;
    let time = |work: &dyn Fn(&str) -> usize| {
        let start = Instant::now();
        black_box(bodies.iter().map(|body| work(black_box(body))).sum::<usize>());
        start.elapsed()
    };
    // The two take turns, so that a busy machine slows both alike.
    let (mut bare, mut linting) = (Duration::MAX, Duration::MAX);
    for _ in 0..ROUNDS {
        bare = bare.min(time(&|body| Parser::new_ext(body, options).into_offset_iter().count()));
        linting = linting.min(time(&|body| linter.count(body)));
    }
    let each = |total: Duration| total.as_secs_f64() * 1e6 / DESCRIPTIONS as f64;
    let bytes = bodies.iter().map(String::len).sum::<usize>() / DESCRIPTIONS;
    println!(
        "in process, {bytes} bytes each: pulldown-cmark {:.1} us, prlint {:.1} us, ratio {:.1}",
        each(bare),
        each(linting),
        each(linting) / each(bare)
    );
    Ok(())
}

fn write_files(folder: &Path) -> Result<(), Box<dyn Error>> {
    fs::create_dir_all(folder.join(".github"))?;
    fs::create_dir_all(folder.join("bodies"))?;
    fs::write(folder.join(".github/pull_request_template.md"), text::TEMPLATE)?;
    Ok((0..DESCRIPTIONS)
        .try_for_each(|index| fs::write(folder.join(format!("bodies/{index}.md")), text::description(index)))?)
}

fn write_records(count: usize) -> Result<(), Box<dyn Error>> {
    let mut out = BufWriter::new(io::stdout().lock());
    for index in 0..count {
        writeln!(
            out,
            "{}",
            serde_json::json!({ "number": index + 1, "title": "Retry uploads", "body": text::description(index) })
        )?;
    }
    Ok(out.flush()?)
}
