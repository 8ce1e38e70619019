import { RateLimiterMemory, RateLimiterRedis, type RateLimiterRes } from "rate-limiter-flexible";
import { siteDigest } from "./digest";
import { Refusal } from "./errors";
import { processState, runtime } from "./runtime";

export interface RateLimit {
  /** Counts one call by `who`, or refuses it. Without `who`, everyone shares one count. */
  (who?: string): Promise<void>;
  /** Forgets what `who` has used. */
  reset(who: string): Promise<void>;
}

/**
 * Allows `points` calls in each span of `minutes`. The count is in Redis, for all processes. While
 * there is none, each process counts by itself. `name` is a plural, as in "Too many codes".
 */
export function rateLimit(name: string, points: number, minutes = 1): RateLimit {
  const id = `${name}:${points}:${minutes}`;
  const limiters = processState(`rate.${id}`, () => {
    const options = { points, duration: 60 * minutes, keyPrefix: "dogear:rate" };
    const own = new RateLimiterMemory(options);
    const storeClient = runtime().redis?.client;
    const shared =
      storeClient && new RateLimiterRedis({ ...options, storeClient, insuranceLimiter: own });
    return { own, shared };
  });

  function limiter(): RateLimiterMemory | RateLimiterRedis {
    const { own, shared } = limiters();
    return shared && runtime().redis?.isUp() ? shared : own;
  }

  async function count(who = ""): Promise<void> {
    if (!runtime().config.hasRateLimits) return;
    await limiter()
      .consume(siteDigest(id, who))
      .catch(({ msBeforeNext }: RateLimiterRes) => {
        const retryAfter = Math.max(Math.ceil(msBeforeNext / 1000), 1);
        throw new Refusal("rate_limited", `Too many ${name}. Wait ${retryAfter} s.`, {
          retryAfter,
        });
      });
  }

  async function reset(who: string): Promise<void> {
    if (runtime().config.hasRateLimits) await limiter().delete(siteDigest(id, who));
  }

  return Object.assign(count, { reset });
}
