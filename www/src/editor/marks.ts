// Draws a run's results on the source: survivors, coverage and the selected mutant. The marks move with
// the text until the next run replaces them.

import { type Extension, RangeSet, type RangeValue, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutter } from "@codemirror/view";
import type { Location } from "../report.ts";
import { lineOf, rangeOf } from "./positions.ts";

interface Marks {
  /** The mutants that no test caught. */
  mutants: { id: string; location: Location; kind: "survived" | "uncovered"; label: string }[];
  lines: [line: number, isCovered: boolean][];
}

type Mutant = Marks["mutants"][number];

class LineBadge extends GutterMarker {
  readonly mutants: Mutant[];

  constructor(mutants: Mutant[]) {
    super();
    this.mutants = mutants;
  }

  override toDOM(): Node {
    const survived = this.mutants.some((mutant) => mutant.kind === "survived");
    return Object.assign(document.createElement("span"), {
      className: `line-badge ${survived ? "survived" : "uncovered"}`,
      textContent: this.mutants.length > 9 ? "9+" : String(this.mutants.length),
      title: this.mutants.map((mutant) => mutant.label).join("\n"),
    });
  }
}

function movingSet<Value extends RangeValue>() {
  const replace = StateEffect.define<RangeSet<Value>>();
  const field = StateField.define<RangeSet<Value>>({
    create: () => RangeSet.of<Value>([]),
    update: (set, { changes, effects }) => effects.find((effect) => effect.is(replace))?.value ?? set.map(changes),
  });
  return { replace, field };
}

const COVERED = Decoration.line({ class: "line-covered" });
const UNCOVERED = Decoration.line({ class: "line-uncovered" });

const decorations = movingSet<Decoration>();
const badges = movingSet<LineBadge>();
const selected = movingSet<Decoration>();

export function showMarks(text: Text, marks: Marks): StateEffect<unknown>[] {
  const byLine = new Map<number, Mutant[]>();
  const ranges = marks.lines.map(([line, isCovered]) => (isCovered ? COVERED : UNCOVERED).range(lineOf(text, line).from));
  for (const mutant of marks.mutants) {
    const line = lineOf(text, mutant.location.start.line);
    const { from, to } = rangeOf(text, mutant.location);
    byLine.set(line.from, [...(byLine.get(line.from) ?? []), mutant]);
    // A mutant of a whole body is marked on its first line alone, so that it hides no others.
    const end = Math.min(to, line.to);
    if (from < end) {
      const attributes = { title: mutant.label, "data-mutant": mutant.id };
      ranges.push(Decoration.mark({ class: `mark ${mutant.kind}`, attributes }).range(from, end));
    }
  }
  const lineBadges = [...byLine].map(([from, mutants]) => new LineBadge(mutants).range(from));
  return [decorations.replace.of(Decoration.set(ranges, true)), badges.replace.of(RangeSet.of(lineBadges, true))];
}

export function showSelected(text: Text, location: Location | null): StateEffect<unknown> {
  const { from, to } = location ? rangeOf(text, location) : { from: 0, to: 0 };
  const ranges = from < to ? [Decoration.mark({ class: "mark-selected" }).range(from, to)] : [];
  return selected.replace.of(Decoration.set(ranges));
}

/** `pick` hears of the mutant whose mark or badge was clicked. */
export function marking(pick: (id: string) => void): Extension {
  return [
    [decorations, selected].map(({ field }) => [field, EditorView.decorations.from(field)]),
    badges.field,
    gutter({
      class: "badge-gutter",
      markers: (view) => view.state.field(badges.field),
      domEventHandlers: {
        click(view, line) {
          const badge = view.state.field(badges.field).iter(line.from);
          const first = badge.from <= line.to ? badge.value?.mutants[0] : undefined;
          if (first) pick(first.id);
          return false;
        },
      },
    }),
    EditorView.domEventHandlers({
      click({ target }) {
        const id = target instanceof Element && target.closest("[data-mutant]")?.getAttribute("data-mutant");
        if (id) pick(id);
      },
    }),
  ];
}
