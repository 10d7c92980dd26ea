// Mistakes in macro definitions, macro calls and format strings.

macro_rules! bad_follower {
    ($e:expr + $f:expr) => {}; //~ error
}
macro_rules! bad_kind {
    ($e:expression) => {}; //~ error
}
macro_rules! same_name {
    ($a:tt $a:tt) => {}; //~ error
}
macro_rules! no_operator {
    ($($a:tt)) => {}; //~ error
}
macro_rules! one {
    ($a:ident) => {
        1
    };
}
macro_rules! uneven { ([$($a:tt)*] [$($b:tt)*]) => { [$(($a, $b)),*] }; } //~ error
macro_rules! too_shallow {
    ($($a:tt)*) => {
        $a //~ error
    };
}

#[derive(Default)] //~ E0665
enum NoDefault {
    A,
}

#[derive(Clone)] //~ E0774
fn not_a_type() {}

fn calls() {
    one!(1); //~ error
    one!(); //~ error
    uneven!([1 2] [3]);
    too_shallow!(1);
    compile_error!("stop"); //~ error
    concat!(name); //~ error
}

fn formats(point: (u8, u8)) {
    println!("{} {}", 1); //~ error
    println!("{}", 1, 2); //~ error
    println!("{"); //~ error
    println!("}"); //~ error
    println!("{:y}", 1); //~ error
    println!("{point.0}"); //~ error
    println!(point); //~ error
    println!("{a}", a = 1, a = 2); //~ error
}
