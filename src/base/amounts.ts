/** `12,345`. Unlike `toLocaleString`, it needs no locale data to be loaded. */
export const grouped = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ",");

/** `1 file`, `2,000 files` */
export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${grouped(count)} ${count === 1 ? one : many}`;

/** `999 B`, `1.5 MB` */
export function size(bytes: number): string {
  const power = Math.min(Math.floor(Math.log10(bytes || 1) / 3), 4);
  return power === 0 ? `${bytes} B` : `${Number((bytes / 1000 ** power).toFixed(1))} ${"kMGT"[power - 1]}B`;
}
