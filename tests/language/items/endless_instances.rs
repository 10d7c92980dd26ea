//! A visitor that is borrowed anew at each level needs a new copy of the function for each.

struct Tree(Vec<Tree>);

impl Tree {
    fn visit<F: FnMut()>(&self, mut visitor: F) {
        visitor();
        self.0.iter().for_each(|child| child.visit(&mut visitor)); //~ error
    }
}

#[test]
fn visits() {
    Tree(Vec::new()).visit(|| ());
}
