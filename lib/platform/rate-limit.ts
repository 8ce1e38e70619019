import { RateLimiterMemory, type RateLimiterRes } from "rate-limiter-flexible";
import { Refusal } from "./errors";
import { processState, runtime } from "./runtime";

/** Declares an allowance of points a minute, for each process. Gives the function that spends it. */
export function rateLimit(name: string, points: number): (cost: number) => Promise<void> {
  const limiter = processState(
    `rate.${name}`,
    () => new RateLimiterMemory({ points, duration: 60 }),
  );
  return async (cost) => {
    if (!runtime().config.hasRateLimits) return;
    await limiter()
      .consume(name, cost)
      .catch(({ msBeforeNext }: RateLimiterRes) => {
        const seconds = Math.ceil(msBeforeNext / 1000);
        throw new Refusal("rate_limited", `The ${name} is busy. Wait ${seconds} s.`, seconds);
      });
  };
}
