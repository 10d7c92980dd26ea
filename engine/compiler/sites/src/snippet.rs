//! The snippet as a whole: which of its text and bodies may be mutated, and which names it takes.

use mutarium_abi::operator::OperatorSet;
use mutarium_ir::typed::{Body, ExprId, ExprKind};
use mutarium_ir::{DefId, DefKind, Program, Sources, Span, TyKind, is_name_character};
use rustc_hash::{FxHashMap, FxHashSet};

pub struct Snippet<'p> {
    pub program: &'p Program,
    pub sources: &'p Sources,
    pub operators: OperatorSet,
    pub tests: Regions,
    focus: Regions,
    pub skipped: Regions,
    pub macro_definitions: Regions,
    pub macro_calls: Regions,
    /// Calls of macros that look at the tokens of their arguments, which a mutant could not follow.
    pub inspecting_calls: Regions,
    /// The bodies whose values rustc needs, where we cannot try a mutant first.
    pub fixed_bodies: FxHashSet<DefId>,
    /// The names that the snippet defines or imports, which may hide those of the prelude.
    pub names: FxHashSet<&'p str>,
    pub method_names: FxHashSet<&'p str>,
}

/// Stretches of source, sorted, with those inside others left out.
pub struct Regions(Vec<Span>);

impl Regions {
    fn new(spans: impl IntoIterator<Item = Span>) -> Regions {
        let mut spans: Vec<Span> = spans.into_iter().collect();
        spans.sort_by_key(|span| (span.start, std::cmp::Reverse(span.end)));
        spans.dedup_by(|inner, outer| outer.contains(*inner));
        Regions(spans)
    }

    pub fn hold(&self, span: Span) -> bool {
        let after = self.0.partition_point(|region| region.start <= span.start);
        after > 0 && self.0[after - 1].contains(span)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<'p> Snippet<'p> {
    pub fn new(program: &'p Program, sources: &'p Sources, operators: OperatorSet) -> Snippet<'p> {
        let hir = &program.hir;
        let (mut names, mut method_names) = (FxHashSet::default(), FxHashSet::default());
        for def in program.source_defs().map(|def| program.def(def)) {
            match &def.kind {
                DefKind::Module(module) => {
                    names.extend(module.types.keys().chain(module.values.keys()).map(|name| name.as_str()))
                }
                DefKind::Function(function) if function.has_self => {
                    _ = method_names.insert(def.name.as_str())
                }
                _ => {}
            }
            names.extend(def.generics.params.iter().map(|param| param.name.as_str()));
        }
        Snippet {
            program,
            sources,
            operators,
            tests: Regions::new(hir.test_code.iter().copied()),
            focus: Regions::new(sources.focus.iter().copied()),
            skipped: Regions::new(hir.skipped_code.iter().copied()),
            macro_definitions: Regions::new(hir.macro_definitions.iter().copied()),
            macro_calls: Regions::new(hir.macro_calls.iter().copied()),
            inspecting_calls: inspecting_calls(program, sources),
            fixed_bodies: fixed_bodies(program),
            names,
            method_names,
        }
    }

    /// Whether the text is the user's, and under test.
    pub fn is_subject(&self, span: Span) -> bool {
        span.is_written() && !self.tests.hold(span) && (self.focus.is_empty() || self.focus.hold(span))
    }
}

/// A macro inspects its arguments if it turns them into text, chooses a rule by single tokens, or calls a macro
/// that does.
fn inspecting_calls(program: &Program, sources: &Sources) -> Regions {
    let words = |text: &'_ str| -> Vec<String> {
        let words = text.split(|character| !is_name_character(character));
        words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
    };
    let mut users: FxHashMap<String, Vec<String>> = FxHashMap::default();
    let mut roots = vec!["stringify".to_owned()];
    for text in program.hir.macro_definitions.iter().map(|&span| sources.text(span)) {
        let mut words = words(text).into_iter().skip_while(|word| word == "macro_rules");
        let Some(name) = words.next() else { continue };
        for word in words {
            if word == "tt" && rule_count(text) > 1 {
                roots.push(name.clone());
            }
            users.entry(word).or_default().push(name.clone());
        }
    }
    let inspecting = reachable(roots, |name| users.remove(name).unwrap_or_default());
    let name = |call: Span| words(sources.text(call).split('!').next().unwrap_or_default()).pop();
    let calls = program.hir.macro_calls.iter().copied();
    Regions::new(calls.filter(|&call| name(call).is_some_and(|name| inspecting.contains(&name))))
}

/// The arrows directly inside a macro definition's brackets.
fn rule_count(definition: &str) -> usize {
    let mut depth = 0;
    let is_arrow = |pair: &&[u8]| {
        depth += i32::from(b"([{".contains(&pair[0])) - i32::from(b")]}".contains(&pair[0]));
        depth <= 1 && pair == b"=>"
    };
    definition.as_bytes().windows(2).filter(is_arrow).count()
}

/// The bodies that ran while compiling, and all that a generic constant or a `const { … }` block may need. Other
/// constants are evaluated with each mutant before that mutant is listed.
fn fixed_bodies(program: &Program) -> FxHashSet<DefId> {
    let mut by_name: FxHashMap<&str, Vec<DefId>> = FxHashMap::default();
    let (mut roots, mut blocks) = (Vec::new(), Vec::new());
    for (def, body) in program.source_defs().filter_map(|def| Some((def, program.typed(def)?))) {
        let definition = program.def(def);
        if !matches!(definition.kind, DefKind::Function(function) if !function.is_const) {
            by_name.entry(&definition.name).or_default().push(def);
        }
        if matches!(definition.kind, DefKind::Const { .. }) && definition.generics.count() > 0 {
            roots.push(def);
        }
        blocks.extend(body.exprs.iter().filter_map(|expr| match expr.kind {
            ExprKind::ConstBlock(inner) => Some((body, inner)),
            _ => None,
        }));
    }
    // Constants are matched by name, since a trait's constant stands for those of all its impls.
    let needs = |body: &Body, root: ExprId| {
        let (mut needed, mut pending) = (Vec::new(), vec![root]);
        while let Some(expr) = pending.pop().map(|expr| &body.exprs[expr]) {
            expr.kind.for_each_child(|child| pending.push(child));
            if let (ExprKind::Const(def, _) | ExprKind::Static(def), _) | (_, TyKind::FnDef(def, _)) =
                (&expr.kind, expr.ty.kind())
                && !def.is_std()
            {
                needed.extend(by_name.get(program.def(*def).name.as_str()).into_iter().flatten());
            }
        }
        needed
    };
    roots.extend(blocks.into_iter().flat_map(|(body, inner)| needs(body, inner)));
    let mut fixed =
        reachable(roots, |&def| program.typed(def).map_or(Vec::new(), |body| needs(body, body.value)));
    fixed.extend(program.evaluated.borrow().iter());
    fixed
}

fn reachable<T: Clone + Eq + std::hash::Hash>(
    mut pending: Vec<T>,
    mut successors: impl FnMut(&T) -> Vec<T>,
) -> FxHashSet<T> {
    let mut reached = FxHashSet::default();
    while let Some(next) = pending.pop() {
        if reached.insert(next.clone()) {
            pending.extend(successors(&next));
        }
    }
    reached
}
