// Edits are made to the text, so that a settings file keeps its comments, order, layout and long numbers.
import * as jsonc from "jsonc-parser/lib/esm/main.js";
import { readSettingsText } from "./hooks.ts";

export type JsonPath = readonly (string | number)[];

/** The text of a file that holds one JSON object, or undefined if it is absent or blank. Throws on anything else. */
export function readJsonFile(path: string, allowsComments = false): string | undefined {
  const text = readSettingsText(path);
  if (!text.trim()) return undefined;
  const errors: jsonc.ParseError[] = [];
  const root = jsonc.parseTree(text, errors, { disallowComments: !allowsComments });
  if (errors[0]) {
    const line = text.slice(0, errors[0].offset).split("\n").length;
    throw new Error(`${path}:${line} is not valid JSON (${jsonc.printParseErrorCode(errors[0].error)})`);
  }
  if (root?.type !== "object") throw new Error(`${path} does not hold a JSON object`);
  return text;
}

/** Of two equal keys the last counts, as it does for the agents. */
export const valueAt = (text: string, path: JsonPath): unknown =>
  path.reduce((value, step) => value?.[step], jsonc.parse(text));

/** Adds a value, laid out like the rest of the file. An index of -1 appends to a list. */
export function withValue(text: string, path: JsonPath, value: unknown): string {
  const edits = jsonc.modify(text, [...path], value, {});
  const result = jsonc.applyEdits(text, edits);
  const [start, end] = [edits[0]?.offset ?? 0, (edits[0]?.offset ?? 0) + (edits[0]?.content.length ?? 0)];
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const layout = jsonc.format(result, undefined, { insertSpaces: indent[0] === " ", tabSize: indent.length });
  const isOnlyChild = !edits[0]?.content.startsWith(",");
  return jsonc.applyEdits(
    result,
    layout.filter(({ offset }) => offset >= start && (offset < end || (isOnlyChild && offset === end))),
  );
}

function nextToken(text: string, from: number): number {
  const scanner = jsonc.createScanner(text, true);
  scanner.setPosition(from);
  scanner.scan();
  return scanner.getTokenOffset();
}

/** Removes a value and its comma. The library's own way drops comments, and breaks a list that has no line ends. */
export function withoutValue(text: string, path: JsonPath): string {
  const root = jsonc.parseTree(text);
  const value = root && jsonc.findNodeAtLocation(root, [...path]);
  const node = value?.parent?.type === "property" ? value.parent : value;
  if (!node) return text;
  const siblings = node.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(node) - 1];
  const end = node.offset + node.length;
  const comma = siblings.length > 1 ? nextToken(text, previous ? previous.offset + previous.length : end) : undefined;
  const blankFrom = text.slice(0, node.offset).trimEnd().length;
  // The line end after a comment must stay.
  const followsComment = blankFrom - 1 !== (previous ? comma : node.parent?.offset);
  const start = followsComment ? node.offset : blankFrom;
  const gap = siblings.length > 1 ? 0 : text.slice(end).search(/\S/);
  return jsonc.applyEdits(text, [
    { offset: start, length: end + gap - start, content: "" },
    ...(comma === undefined ? [] : [{ offset: comma, length: 1, content: "" }]),
  ]);
}
