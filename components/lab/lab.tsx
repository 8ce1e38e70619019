"use client";

import { useState, type ReactNode } from "react";
import { DEFAULT_GENERATOR, DEFAULT_PREFETCH, type GeneratorName } from "@/lib/lab/names";
import type { Setup } from "@/lib/lab/timeline";
import { Board } from "./board";
import { Controls } from "./controls";
import { Decoder } from "./decoder";
import { DepthChart } from "./depth-chart";
import { Generators } from "./generators";
import { RunAll } from "./run-all";
import { SchemeCards } from "./scheme-cards";
import { useExperiment } from "./use-experiment";

export function Lab({ generators }: { generators: GeneratorName[] }): ReactNode {
  const [setup, setSetup] = useState<Setup>({
    generator: DEFAULT_GENERATOR,
    prefetch: DEFAULT_PREFETCH,
  });
  const experiment = useExperiment(setup);
  const { timeline } = experiment;
  return (
    <div className="space-y-14 pb-24">
      <div>
        {timeline ? (
          <Board timeline={timeline} isBusy={experiment.isBusy} />
        ) : (
          <div className="h-72 rounded-xl bg-wash" />
        )}
        <Controls experiment={experiment} />
      </div>
      <SchemeCards {...{ timeline, setup, generators }} onSetup={setSetup} />
      <RunAll key={JSON.stringify(setup)} setup={setup} />
      <DepthChart />
      <Generators />
      <Decoder />
    </div>
  );
}
