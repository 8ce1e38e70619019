import { redirect } from "next/navigation";

export default function ExplorePage(): never {
  redirect("/trending");
}
