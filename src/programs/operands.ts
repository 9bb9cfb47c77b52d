import type { Call } from "../syntax/command.ts";

export const hasOperand = ({ operands }: Call, pattern: RegExp): boolean =>
  operands.some(({ text }) => pattern.test(text));

export const hasOperands = ({ operands }: Call): boolean => operands.length > 0;

export const firstOperand = ({ operands }: Call): string => operands[0]?.text ?? "";

export const namesOperands = ({ operands }: Call): string | undefined =>
  operands.length > 0 ? `Target: ${operands.map(({ text }) => text).join(" ")}.` : undefined;
