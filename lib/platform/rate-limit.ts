import { RateLimiterMemory, type RateLimiterRes } from "rate-limiter-flexible";
import { Refusal } from "./errors";
import { processState, runtime } from "./runtime";

/** Allows each process so many calls a minute. Gives the function that counts one, or refuses it. */
export function rateLimit(name: string, points: number): () => Promise<void> {
  const limiter = processState(
    `rate.${name}`,
    () => new RateLimiterMemory({ points, duration: 60 }),
  );
  return async () => {
    if (!runtime().config.hasRateLimits) return;
    await limiter()
      .consume(name)
      .catch(({ msBeforeNext }: RateLimiterRes) => {
        const seconds = Math.ceil(msBeforeNext / 1000);
        throw new Refusal("rate_limited", `The ${name} is busy. Wait ${seconds} s.`, {
          retryAfter: seconds,
        });
      });
  };
}
