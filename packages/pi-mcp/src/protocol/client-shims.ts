// The build puts this module in place of the MCP client's own shims, which would bundle Ajv and load it at every start.
// pi-mcp gives the client no output schema, so there is nothing for it to validate.

export const CORS_IS_POSSIBLE = false;

export class DefaultJsonSchemaValidator {
  getValidator(): never {
    throw new Error("pi-mcp does not validate against output schemas");
  }
}
