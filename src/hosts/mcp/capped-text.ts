/** Keeps the start and the end of a text of any length: a failure is usually explained at the end. */
export function cappedText(limit: number) {
  const half = Math.floor(limit / 2);
  let [head, tail, length] = ["", "", 0];
  return {
    add(chunk: string): void {
      const room = half - head.length;
      head += chunk.slice(0, room);
      tail = (tail + chunk.slice(room)).slice(-half);
      length += chunk.length;
    },
    text(): string {
      const omitted = length - head.length - tail.length;
      return omitted > 0 ? `${head}\n[output truncated: ${omitted} characters left out]\n${tail}` : head + tail;
    },
  };
}
