// `break`, `continue` and `return` where there is nothing to leave.

const EARLY: u8 = return 1; //~ E0572

fn jumps() {
    break; //~ E0268
    loop {
        || {
            continue; //~ E0267
        };
    }
    for _ in 0..1 {
        break 1; //~ E0571
    }
    while break {} //~ E0590
    loop {
        'block: {
            break; //~ E0695
        }
    }
    'block: {
        continue 'block; //~ E0696
    }
}
