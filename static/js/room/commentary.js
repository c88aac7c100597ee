export { Announcer as Commentary } from "./announcer.js";
