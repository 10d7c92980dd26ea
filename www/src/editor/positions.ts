// Turns a report's lines and columns into the editor's offsets.

import type { Text } from "@codemirror/state";
import type { Location, Position } from "../report.ts";

export function lineOf(text: Text, line: number): { from: number; to: number } {
  return text.line(Math.min(Math.max(line, 1), text.lines));
}

function offsetOf(text: Text, position: Position): number {
  const { from, to } = lineOf(text, position.line);
  return Math.min(from + Math.max(position.column, 1) - 1, to);
}

export function rangeOf(text: Text, location: Location): { from: number; to: number } {
  const from = offsetOf(text, location.start);
  return { from, to: Math.max(from, offsetOf(text, location.end)) };
}
