import { routes } from "../routes";

export const GET = routes["/openapi.json"]?.GET;
