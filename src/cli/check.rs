//! `bankshot check`.

use super::{Context, Failure};
use crate::{
    content::UPGRADES_FILE,
    format::{Level, Problem, Source, printable, read_upgrades},
    simulation::Simulation,
    tuning::{Layer, Tuning},
};
use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

pub(super) fn run(context: &Context, files: &[PathBuf]) -> Result<(), Failure> {
    // Levels are judged with the tuning that they would be played with. If that is broken, it may
    // be the very file to check, so the check goes on without it.
    let mut simulation = context.simulation().unwrap_or_else(|_| context.extension.simulation());
    let mut failed = false;
    for path in files.iter().chain(&context.library.tuning) {
        let source = if path.is_file() {
            crate::content::read_source(path)
        } else {
            context.library.find(path).and_then(|entry| entry.source())
        };
        match source.and_then(|source| check(&source, layer_of(path, context), &mut simulation)) {
            Ok(warnings) => {
                warnings.iter().for_each(|warning| say!("{warning}"));
                let verdict = if warnings.is_empty() { "ok" } else { "ok, with warnings" };
                writeln!(io::stdout(), "{}: {verdict}", printable(&path.display().to_string()))?;
            }
            Err(problem) => {
                say!("{problem}");
                failed = true;
            }
        }
    }
    if failed { Err(Failure::Reported) } else { Ok(()) }
}

fn layer_of(file: &Path, context: &Context) -> Layer {
    let is_it = |other: &Path| {
        file.canonicalize().is_ok_and(|file| other.canonicalize().is_ok_and(|other| other == file))
    };
    context
        .library
        .tuning_files()
        .find(|(_, other)| is_it(other))
        .map_or(Layer::CommandLine, |(layer, _)| layer)
}

fn check(source: &Source, layer: Layer, simulation: &mut Simulation) -> Result<Vec<Problem>, Problem> {
    let vocabulary = simulation.vocabulary();
    if Path::new(&source.name).file_name().is_some_and(|name| name.eq_ignore_ascii_case(UPGRADES_FILE)) {
        read_upgrades(source, &vocabulary).map(|_| Vec::new())
    } else if source.is_level()? {
        let (level, mut warnings) = Level::read(source, &vocabulary)?;
        warnings.extend(
            simulation.find_flaws(level).iter().take(10).map(|finding| finding.warning(&source.name)),
        );
        Ok(warnings)
    } else {
        simulation.world().resource::<Tuning>().read_layer(layer, source)?;
        let passed_over = vocabulary.tuning.read(source).err();
        Ok(Vec::from_iter(
            passed_over
                .map(|problem| problem.warning().hint("it is taken for an extension's, and passed over")),
        ))
    }
}
