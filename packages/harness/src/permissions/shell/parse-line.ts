import { type Command, forEachChild, parse, type Redirect, type SyntaxNode, type Word, type WordPart } from "unbash";
import type { Access } from "../protected-files.ts";
import type { CommandWord } from "../rules/command-pattern.ts";
import { HARMLESS_VARIABLES, programOf, TAKES_VARIABLE_NAMES } from "./programs.ts";
import { plainForm } from "./wrappers.ts";

/** A word, with what it takes to find the files that it names. */
export interface ShellWord extends CommandWord {
  /** It has a glob or braces. */
  readonly isGlob: boolean;
  /** It has only stars, lists in braces and plain text, so `value` says exactly what it stands for. */
  readonly isPlainGlob?: boolean;
}

export const HERE: ShellWord = { value: ".", computed: false, isGlob: false };

export interface ShellCommand {
  /** The variables set before it, as `NAME=value`, less the harmless ones. */
  readonly variables: readonly ShellWord[];
  readonly words: readonly ShellWord[];
  /** The same without wrappers such as `timeout 60`. */
  readonly plain: readonly ShellWord[];
  /** Its input is certainly a pipe. */
  readonly isPiped: boolean;
  /** Its input comes from a pipe, a file or the line itself. */
  readonly hasInput: boolean;
  /** The text of its here-documents and here-strings. */
  readonly inputs: readonly string[];
  /** It runs in the background, or in brackets or braces. */
  readonly isApart: boolean;
  /** A loop may run it more than once. */
  readonly repeats: boolean;
}

/** All that a command line does, as far as its text says. */
export interface ShellLine {
  readonly commands: ShellCommand[];
  readonly redirections: { readonly access: Access; readonly target: ShellWord }[];
  /** What variables are set to, which a later command may take for files. */
  readonly values: ShellWord[];
  /** The commands in each stage of each pipe. */
  readonly pipes: ShellCommand[][][];
  /** Each command as it is written, with its redirections and here-documents. */
  readonly commandTexts: string[];
  /** Each pipe and list as it is written. */
  readonly listTexts: string[];
  /** The command that runs first, and in the shell itself. */
  opening?: ShellCommand;
  /** It has only commands, pipes, lists and groups. */
  isStraight: boolean;
  /** A here-document or a here-string has an expansion. */
  computesInput: boolean;
  /** It may run more than `commands`, or they may mean something else than they say. */
  isOpaque: boolean;
}

/** Syntax that runs nothing but the commands in it. Any other makes a line opaque, and so does any that the parser gains. */
const PLAIN = new Set<SyntaxNode["type"]>([
  ...(["Statement", "CompoundList", "Pipeline", "AndOr", "Time", "Negation", "Subshell", "BraceGroup"] as const),
  ...(["Redirected", "If", "Elif", "While", "Case", "CaseItem", "TestLogical", "TestNot", "TestGroup"] as const),
  ...(["Literal", "SingleQuoted", "DoubleQuoted", "Glob", "BraceExpansion", "SimpleExpansion"] as const),
  ...(["FileDescriptor", "HereString", "HereDocDelimiter", "Remove", "Replace", "CaseModification"] as const),
  ...(["ArithmeticExpansion", "ArithmeticBinary", "ArithmeticUnary", "ArithmeticGroup", "Word"] as const),
]);

const NOT_STRAIGHT = new Set<SyntaxNode["type"]>(["For", "While", "Case", "TestCommand", "ParameterExpansion"]);

const CONTROL_CHARACTER = /[^\P{Cc}\n\t]/u;
const NO_FILE = /^\/dev\/(?:null|stdin|stdout|stderr|fd\/\d)$/;

/** A script's own variables are in lower case. The few such names that programs read are left out. */
const isLocalName = (name: string): boolean => /^(?!npm_)[a-z_][a-z\d_]*(?<!path|proxy)$/.test(name);

/** Whether the shell does no more for this node than its children say. Arithmetic evaluates a variable's text as code. */
function isPlain(node: SyntaxNode): boolean {
  switch (node.type) {
    case "Script":
      return !node.errors?.length;
    case "Command":
      return !evaluatesArguments(node);
    case "CommandExpansion":
    case "ProcessSubstitution":
      return node.script !== undefined && !node.text.startsWith("${");
    case "ParameterExpansion":
      // Whether single quotes in it quote anything depends on where it stands. In a here-document they do not.
      return node.prefix !== "!" && node.index === undefined && !node.text.includes("'");
    case "Default":
      return !node.operator.includes("=");
    case "ArithmeticWord":
      return /^\d+$/.test(node.value);
    case "Assignment":
      return node.index === undefined;
    case "For":
      return isLocalName(node.name.value);
    case "TestCommand":
      return true;
    case "TestUnary":
      return node.operator !== "-v" && node.operator !== "-R";
    case "TestBinary":
      return !/^-(?:eq|ne|lt|le|gt|ge)$/.test(node.operator);
    case "AnsiCQuoted":
      // A shell without this syntax ends the quotes there.
      return !node.text.includes("\\'");
    case "HereDoc":
      return node.closing !== undefined;
    case "HereDocBody":
      return true;
    case "Redirect":
      return node.target !== undefined && !/^\/dev\/(?:tcp|udp)\//.test(node.target.value);
    default:
      return PLAIN.has(node.type);
  }
}

function evaluatesArguments({ name, args }: Command): boolean {
  if (!name) return false;
  const program = programOf(name.value);
  if (wordOf(name).computed || program === "eval" || program === "let") return true;
  const words = args.flatMap((each) => (each.type === "Word" ? wordOf(each) : []));
  const mayBeOptionV = ({ value, computed }: ShellWord): boolean => computed || /^-[vR]/.test(value);
  if (program === "printf") return words.slice(0, 1).some(mayBeOptionV);
  if (program === "test" || program === "[") return words.some(mayBeOptionV);
  return (
    TAKES_VARIABLE_NAMES.has(program) && words.some(({ value, computed }) => computed || /\[|^-\w*[inC]/.test(value))
  );
}

/** The text of `$(cat <<'E' … E)`, which is how a message of several lines is usually written. */
function documentIn(part: WordPart): string | undefined {
  const isShaped = part.type === "CommandExpansion" && /^\$\(\s*cat\s*<<\s*(['"])\w+\1\n/.test(part.text);
  const [statement, ...more] = (isShaped && part.script?.commands) || [];
  const document = statement?.command.type === "Command" ? statement.command.redirects[0] : undefined;
  return document?.type === "HereDoc" && more.length === 0 ? document.body.text.replace(/\n+$/, "") : undefined;
}

const isText = (part: WordPart): boolean =>
  part.type === "Literal" || part.type === "SingleQuoted" || part.type === "AnsiCQuoted";

function isPlainInGlob(part: WordPart): boolean {
  if (part.type === "Glob") return part.kind === "star";
  if (part.type === "BraceExpansion") return /^\{(?!.*\.\.)[\w./*-]+(?:,[\w./*-]+)+\}$/.test(part.text);
  return isText(part) && "value" in part && /^[\p{L}\p{N}_./@= -]*$/u.test(part.value);
}

function wordOf({ value, parts = [] }: Word): ShellWord {
  const [first] = parts;
  const quoted = parts.length === 1 && first?.type === "DoubleQuoted" && first.parts.length === 1 && first.parts[0];
  const document = quoted ? documentIn(quoted) : undefined;
  if (document !== undefined) return { value: document, computed: CONTROL_CHARACTER.test(document), isGlob: false };
  const pieces = parts.flatMap((part): readonly WordPart[] => (part.type === "DoubleQuoted" ? part.parts : [part]));
  const isGlob = pieces.some(({ type }) => type === "Glob" || type === "BraceExpansion");
  return {
    value,
    computed: !pieces.every(isText) || CONTROL_CHARACTER.test(value),
    isGlob,
    isPlainGlob: isGlob && pieces.every(isPlainInGlob),
  };
}

function argumentOf(node: Command["args"][number]): ShellWord {
  if (node.type === "Word") return wordOf(node);
  if (node.value.type !== "Word") return { value: node.text, computed: true, isGlob: false };
  const word = wordOf(node.value);
  return { ...word, value: `${node.name}${node.append ? "+=" : "="}${word.value}` };
}

/** What the constructs around a command do to it. */
interface Surroundings extends Pick<ShellCommand, "hasInput" | "isPiped" | "isApart" | "repeats"> {
  readonly isOpening: boolean;
  /** The text that its positions are in. */
  readonly source: string;
}

const feeds = ({ redirects }: Pick<Command, "redirects">): boolean =>
  redirects.some(({ operator }) => operator.startsWith("<"));

function inputsOf({ redirects }: Pick<Command, "redirects">): string[] {
  return redirects.flatMap((each) => {
    if (each.type === "HereDoc") return each.body.text;
    return each.type === "HereString" ? (each.target?.value ?? []) : [];
  });
}

function commandOf(node: Command, around: Surroundings): ShellCommand {
  const isHarmless = (name: string): boolean => HARMLESS_VARIABLES.has(name) || (!node.name && isLocalName(name));
  const words = node.name ? [wordOf(node.name), ...node.args.map(argumentOf)] : [];
  return {
    variables: node.prefix.flatMap((each) =>
      each.type === "Assignment" && !isHarmless(each.name) ? argumentOf(each) : [],
    ),
    words,
    plain: plainForm(words),
    isPiped: around.isPiped && node.redirects.length === 0,
    inputs: inputsOf(node),
    hasInput: around.hasInput || feeds(node),
    isApart: around.isApart,
    repeats: around.repeats,
  };
}

function redirectionsOf({ operator, target }: Redirect): ShellLine["redirections"] {
  if (!target || (target.parts?.length === 1 && target.parts[0]?.type === "ProcessSubstitution")) return [];
  if (NO_FILE.test(target.value) || (operator.endsWith("&") && /^(?:\d+-?|-)$/.test(target.value))) return [];
  const accesses: Access[] = operator === "<>" ? ["read", "edit"] : [operator.startsWith("<") ? "read" : "edit"];
  return accesses.map((access) => ({ access, target: wordOf(target) }));
}

function computesInput(node: SyntaxNode): boolean {
  if (node.type === "HereString")
    return !node.target || wordOf(node.target).computed || node.target.value.includes("~");
  return node.type === "HereDocBody" && !(node.parts ?? []).every(isText);
}

function note(node: SyntaxNode, around: Surroundings, line: ShellLine): void {
  const text = (): string => around.source.slice(node.pos, node.end);
  if (!isPlain(node)) line.isOpaque = true;
  if (NOT_STRAIGHT.has(node.type) || (node.type === "Statement" && node.background)) line.isStraight = false;
  if (computesInput(node)) line.computesInput = true;
  if (node.type === "Redirect") line.redirections.push(...redirectionsOf(node));
  if (node.type === "For") line.values.push(...(node.wordlist ?? []).map(wordOf));
  if (node.type === "Assignment" && node.value.type === "Word") line.values.push(wordOf(node.value));
  if (node.type === "Pipeline" || node.type === "AndOr" || node.type === "Script") line.listTexts.push(text());
  if (node.type === "Redirected") line.commandTexts.push([text(), ...inputsOf(node)].join(" "));
  if (node.type === "Command") {
    const command = commandOf(node, around);
    if (command.words.length + command.variables.length > 0) line.commands.push(command);
    if (around.isOpening && node.redirects.length === 0) line.opening = command;
    line.commandTexts.push([text(), ...command.inputs].join(" "));
  }
}

/** The child that runs first, and in the same shell. */
function openingOf(node: SyntaxNode): SyntaxNode | undefined {
  if (node.type === "Script" || node.type === "AndOr") return node.commands[0];
  return node.type === "Statement" && !node.background ? node.command : undefined;
}

function visit(node: SyntaxNode, around: Surroundings, line: ShellLine): void {
  note(node, around, line);
  const repeats = around.repeats || node.type === "For" || node.type === "While";
  const allHaveInput = node.type === "ProcessSubstitution" || (node.type === "Redirected" && feeds(node));
  const source = (node.type === "Script" && node.source) || around.source;
  const isApart =
    around.isApart ||
    node.type === "Subshell" ||
    node.type === "BraceGroup" ||
    (node.type === "Statement" && !!node.background);
  const stages: ShellCommand[][] = [];
  forEachChild(node, (child) => {
    const isPiped = node.type === "Pipeline" && child !== node.commands[0];
    const isOpening = around.isOpening && child === openingOf(node);
    const before = line.commands.length;
    const hasInput = around.hasInput || allHaveInput || isPiped;
    visit(child, { hasInput, isPiped, isApart, repeats, isOpening, source }, line);
    if (node.type === "Pipeline") stages.push(line.commands.slice(before));
  });
  if (stages.length > 1) line.pipes.push(stages);
}

/** Reads a line as bash would. It never throws: what cannot be read is opaque, with the commands that were found. */
export function parseLine(text: string): ShellLine {
  const line: ShellLine = {
    commands: [],
    redirections: [],
    values: [],
    pipes: [],
    commandTexts: [],
    listTexts: [],
    isStraight: true,
    computesInput: false,
    isOpaque: CONTROL_CHARACTER.test(text),
  };
  try {
    const around = { hasInput: false, isPiped: false, isApart: false, repeats: false, isOpening: true, source: text };
    visit(parse(text), around, line);
  } catch {
    line.isOpaque = true;
  }
  return line;
}
