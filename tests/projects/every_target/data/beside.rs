pub const FOLDER: &str = "data";
