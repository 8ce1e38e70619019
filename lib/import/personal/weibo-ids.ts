// A post has a number, and in its URL a "bid": each seven digits of the number, as four in base 62.
import { refuseAt } from "@/lib/records/record";

const BASE_62 = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const ADVICE = "Import the file as the crawler wrote it, or open that column as text";

/** One crawler's id is the number and the other's is the bid. Either gives the number, so both files give one post. */
export function numberOf(id: string, bid: string, at: string): string {
  const rounded = `the id ${id} was rounded by a spreadsheet. ${ADVICE}`;
  if (/^\d+([.,]\d+e[+-]?|e[+-])\d+$/i.test(id)) refuseAt(at, rounded);
  if (/^[A-Za-z\d]{1,12}$/.test(id) && /\D/.test(id)) return fromBid(id);

  const number = /^(\d{1,20})(?:\.0+)?$/.exec(id.replaceAll(/[,\s](?=\d{3})/g, ""))?.[1];
  if (!number) refuseAt(at, id ? `${JSON.stringify(id)} is not a post's id` : "the id is missing");
  // A spreadsheet keeps 15 digits, and shows the 16th as 0.
  const exact = /^[A-Za-z\d]{9}$/.test(bid) ? fromBid(bid) : number;
  if (exact !== number && number.endsWith("0") && Math.abs(Number(exact) - Number(number)) < 10)
    refuseAt(at, rounded);
  return number;
}

function fromBid(bid: string): string {
  const groups = bid.match(/.{1,4}(?=(.{4})*$)/g) ?? [];
  const numbers = groups.map((group) =>
    [...group].reduce((sum, digit) => sum * 62 + BASE_62.indexOf(digit), 0),
  );
  return numbers.map((number, index) => String(number).padStart(index === 0 ? 0 : 7, "0")).join("");
}
