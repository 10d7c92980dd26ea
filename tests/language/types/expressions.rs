struct Point {
    x: i32,
}

fn no_else(flag: bool) -> i32 {
    let n: i32 = if flag { 1 }; //~ E0317
    n
}

fn bare_return() -> u8 {
    return; //~ E0069
}

fn casts(n: u32, point: Point) {
    let _ = n as bool; //~ E0054
    let _ = n as char; //~ E0604
    let _ = point as u8; //~ E0605
    let _ = &n as u64; //~ E0606
}

fn members(point: Point, list: Vec<u8>) {
    point.y; //~ E0609
    point.x.0; //~ E0610
    list.len; //~ E0616
    list.is_empty; //~ E0615
    point.area(); //~ E0599
    point[0]; //~ E0608
    *point; //~ E0614
    point(); //~ E0618
}

fn operators(point: Point, text: &str, count: u8) {
    let _ = !text; //~ E0600
    let _ = -count; //~ E0600
    let _ = text + text; //~ E0369
    let _ = count + 1.0; //~ E0277
    let _ = point == point; //~ E0369
    1 = 2; //~ E0070
}

fn vague_number() {
    let _ = 2.0.sqrt(); //~ E0689
}

fn unknown_element() {
    let _list = Vec::new(); //~ E0282
}

fn unknown_collection() {
    let _all = (0..3u8).collect(); //~ E0283
}

fn closures() {
    (0..3).map(|| 1); //~ E0593
    let add = |a: u8, b: u8| a + b;
    add(1); //~ E0057
}

fn patterns(pair: Option<(u8, u8)>, point: Point, row: [u8; 3]) {
    let Some(_, _) = pair else { return }; //~ E0023
    let Point { z } = point; //~ E0026
    let [_, _] = row; //~ E0527
}

fn either(_a: &str, _b: &str) -> &str { //~ E0106
    ""
}

fn vague_number_and_a_trait_out_of_scope() {
    let _ = 2.0.neg(); //~ E0689
}
