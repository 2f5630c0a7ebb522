import { Ajv2020 } from "ajv/dist/2020.js";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { readCatalogue } from "../src/catalogue/catalogue.ts";
import { toParameters, withoutNullOptions } from "../src/catalogue/parameters.ts";
import { DEFAULT_LIMITS } from "../src/limits.ts";

const string = { type: "string" };
const listing = (tools) => ({ modern: false, tools, prompts: [], hasResources: false, problems: [] });

it("leaves a sound schema as it is", () => {
  const schema = {
    type: "object",
    description: "A tree",
    properties: {
      root: { $ref: "#/$defs/node" },
      id: { anyOf: [string, { type: "null" }], default: null },
      type: string,
    },
    required: ["root"],
    additionalProperties: false,
    $defs: { node: { type: "array", items: { $ref: "#/$defs/node" }, "x-own": 1 } },
  };
  expect(toParameters(schema).schema).toEqual(schema);
});

it.each([
  ["a type of another language", { type: "Int" }, { type: "integer" }],
  ["an unknown type", { type: "any", description: null }, {}],
  ["a bare type", "string", string],
  ["a list without items", { type: "array" }, { type: "array", items: {} }],
  ["a tuple", { type: "array", items: [string] }, { type: "array", prefixItems: [string], items: {} }],
  ["an exclusive flag", { minimum: 1, exclusiveMinimum: true }, { exclusiveMinimum: 1 }],
  ["nullable", { ...string, nullable: true }, { type: ["string", "null"] }],
  ["a remote reference", { $ref: "https://example.test/a.json", title: "A" }, { title: "A" }],
  ["a dangling reference", { $ref: "#/$defs/gone" }, {}],
  ["a pattern of Python", { ...string, pattern: "(?P<a>b)" }, string],
])("mends %s", (_, given, mended) => {
  expect(toParameters({ properties: { a: given } }).schema.properties.a).toEqual(mended);
});

it("moves a property's required flag to its object", () => {
  expect(toParameters({ properties: { a: { ...string, required: true } } }).schema).toEqual({
    type: "object",
    properties: { a: string },
    required: ["a"],
  });
});

it("merges the choices at the root, and says in words what they demanded", () => {
  const choice = (kind, field) => ({
    properties: { kind: { const: kind }, [field]: string },
    required: ["kind", field],
  });
  const { schema, note } = toParameters({
    oneOf: [{ $ref: "#/$defs/a" }, choice("b", "url")],
    $defs: { a: choice("a", "id") },
  });
  expect(schema).toMatchObject({
    properties: { kind: { anyOf: [{ const: "a" }, { const: "b" }] }, id: string, url: string },
    required: ["kind"],
  });
  expect(note).toBe("Give one of these sets of arguments: (kind, id) or (kind, url).");
});

it("drops null only for an optional argument that cannot be null", () => {
  const parameters = toParameters({
    properties: { a: string, b: string, c: { type: ["string", "null"] } },
    required: ["b"],
  });
  expect(withoutNullOptions(parameters, { a: null, b: null, c: null })).toEqual({ b: null, c: null });
});

it("withholds only the tools that are too deep, too large or named twice", () => {
  const deep = JSON.parse(`${'{"not":'.repeat(20_000)}{}${"}".repeat(20_000)}`);
  const tools = [
    { name: "deep", inputSchema: deep },
    { name: "large", description: "x".repeat(3e5) },
    { name: "a" },
    { name: "a", title: "A" },
  ];
  const catalogue = readCatalogue(listing(tools), DEFAULT_LIMITS, false);
  expect(catalogue.tools.map(({ name }) => name)).toEqual(["a"]);
  expect(catalogue.problems.join("\n")).toMatch(/"deep" .* 64 deep\n.*"large" .* 256 KiB\n.*"a" .* same name/);
});

const KEYWORDS = `type properties required items anyOf oneOf allOf not enum $ref $defs additionalProperties minimum
  exclusiveMinimum maxLength multipleOf pattern description nullable uniqueItems dependencies dependentRequired
  $anchor contentMediaType contentSchema minContains examples a b[0]`.split(/\s+/);
const { junk } = fc.letrec((tie) => ({
  junk: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom(
      null,
      true,
      false,
      0,
      -1,
      2.5,
      "",
      "object",
      "string",
      "array",
      "#",
      "#/properties/a",
      "#/anyOf/0",
      "(",
    ),
    fc.array(tie("junk"), { maxLength: 3 }),
    { weight: 4, arbitrary: fc.dictionary(fc.constantFrom(...KEYWORDS), tie("junk"), { maxKeys: 4 }) },
  ),
}));

it("turns any junk into a valid plain object schema, or withholds it with a reason", async () => {
  const ajv = new Ajv2020();
  const property = fc.property(junk, (inputSchema) => {
    const { tools, problems } = readCatalogue(listing([{ name: "t", inputSchema }]), DEFAULT_LIMITS, false);
    if (tools.length === 0) return void expect(problems).toEqual([expect.stringMatching(/not (an object|a schema)$/)]);
    const { schema } = tools[0].parameters;
    expect(ajv.validateSchema(schema) || ajv.errorsText()).toBe(true);
    expect(schema.type).toBe("object");
    expect(Object.keys(schema).filter((keyword) => /^(anyOf|oneOf|allOf|not|enum|\$ref)$/.test(keyword))).toEqual([]);
    for (const name of Object.keys(schema.properties)) expect(name).toMatch(/^[\w.-]{1,64}$/);
  });
  await fc.assert(property, { seed: 2, numRuns: 2000 });
});
