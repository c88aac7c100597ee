export { awaitVerdict, verifiedLinks } from "./post-match.js";
