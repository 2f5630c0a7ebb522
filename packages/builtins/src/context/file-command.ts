/** A slash command that a file defines: a prompt template or a skill. */
export interface FileCommand {
  readonly name: string;
  readonly path: string;
  readonly description: string;
  readonly argumentHint?: string;
  /** Set for a skill that the model may pick by itself: the name that it is offered under. */
  readonly offeredAs?: string;
  /** A skill that only the model may use has no slash command. */
  readonly isHidden?: boolean;
  /** Rules that refuse calls from its use until the prompt ends. */
  readonly denies?: readonly string[];
  /** The message that the command sends. */
  expand(args: string): string;
}

/** A command's name is one word. */
export function toCommandWord(name: string): string {
  return name.trim().replace(/[\s/\p{C}]+/gu, "-");
}
