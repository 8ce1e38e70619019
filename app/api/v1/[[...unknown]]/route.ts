// Reached only in development. Otherwise the server answers for all of the API, ahead of Next.
import { noSuchRoute } from "@/lib/http/router";

export {
  noSuchRoute as GET,
  noSuchRoute as POST,
  noSuchRoute as PUT,
  noSuchRoute as PATCH,
  noSuchRoute as DELETE,
};
