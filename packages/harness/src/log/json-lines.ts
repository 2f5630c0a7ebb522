const NEWLINE = 0x0a;

export type JsonRecord = Record<string, unknown>;

export interface ParsedLines {
  readonly records: JsonRecord[];
  /** The numbers of the whole lines that are not JSON objects. */
  readonly damaged: number[];
  /** The length without a last line that a crash cut short. */
  readonly intactBytes: number;
}

function parseRecord(line: string): JsonRecord | undefined {
  try {
    const value: unknown = JSON.parse(line);
    return typeof value === "object" && value !== null ? (value as JsonRecord) : undefined;
  } catch {
    return undefined;
  }
}

/** Splits on line feeds alone: U+2028 and U+2029 are ordinary text inside a JSON string. */
export function parseJsonLines(bytes: Buffer): ParsedLines {
  const decoder = new TextDecoder();
  const records: JsonRecord[] = [];
  const damaged: number[] = [];
  for (let start = 0, number = 1; start < bytes.length; number++) {
    const newline = bytes.indexOf(NEWLINE, start);
    const end = newline === -1 ? bytes.length : newline;
    const line = decoder.decode(bytes.subarray(start, end));
    const record = parseRecord(line);
    if (record) records.push(record);
    else if (newline === -1) return { records, damaged, intactBytes: start };
    else if (line.trim() !== "") damaged.push(number);
    start = end + 1;
  }
  return { records, damaged, intactBytes: bytes.length };
}

export function toJsonLine(record: object): string {
  return `${JSON.stringify(record)}\n`;
}
