//! Each folder of `corpus` has a target's first inputs, and those that once found a fault.

use std::fs;

#[test]
fn no_input_of_the_corpus_panics() {
    let paths = |folder: std::path::PathBuf| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    for folder in paths("corpus".into()).filter(|path| path.is_dir()) {
        let target = clix_fuzz::target(folder.file_name().unwrap().to_str().unwrap());
        for path in paths(folder) {
            println!("{}", path.display());
            target(&fs::read(path).unwrap());
        }
    }
}
