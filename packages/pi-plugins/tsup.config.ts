import { bundle } from "../../scripts/build/bundle.ts";

export default bundle({ entry: ["src/index.ts"] });
