export { isUndealt, SeatTaker as Sitting } from "./seat-taker.js";
