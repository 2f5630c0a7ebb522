import { bundle } from "../../scripts/build/bundle.ts";

// Pi is never bundled: the source imports only its types, and finds the package at run time.
export default bundle({ entry: ["src/index.ts"] });
