// A member can choose an address that the server then calls. It must not lead into the operator's network.
import { lookup } from "node:dns";
import { request as httpRequest, type ClientRequest, type RequestOptions } from "node:http";
import { request as httpsRequest } from "node:https";
import type { LookupFunction } from "node:net";
import ipaddr from "ipaddr.js";

const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");

/** False for loopback, private, link-local, multicast and reserved addresses, in any notation. */
export function isPublicAddress(text: string): boolean {
  if (!ipaddr.isValid(text)) return false;
  const address = ipaddr.process(text);
  return address.range() === "unicast" && (address.kind() === "ipv4" || address.match(GLOBAL_IPV6));
}

/** Judges a host that is written as an address. A name is judged when it is looked up. */
export function mayBePublic({ hostname }: URL): boolean {
  const host = hostname.replaceAll(/[[\]]/g, "");
  return !ipaddr.isValid(host) || isPublicAddress(host);
}

const notPublic = (host: string): Error => new Error(`${host} has a private IP address.`);

/** The connection uses the very addresses that are judged here, so a name cannot change its answer in between. */
const lookUpPublic: LookupFunction = (host, options, done) =>
  lookup(host, { ...options, all: true }, (error, all) => {
    const [first] = all ?? [];
    if (error || !first) done(error, "");
    else if (!all.every(({ address }) => isPublicAddress(address))) done(notPublic(host), "");
    else done(null, options.all ? all : first.address, first.family);
  });

/** Connects only to a public address, or to one of the origins that the operator trusts. */
export function requestPublic(url: URL, trusted: string[], options: RequestOptions): ClientRequest {
  const request = url.protocol === "http:" ? httpRequest : httpsRequest;
  if (trusted.includes(url.origin)) return request(url, options);
  if (!mayBePublic(url)) throw notPublic(url.hostname);
  // Without an agent of its own, it could be given a connection that some other call has left open.
  return request(url, { ...options, lookup: lookUpPublic, agent: false });
}
