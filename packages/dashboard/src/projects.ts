import type { GraphNode } from '@stably/contracts';
import { Refusal } from './faults';

const FRESH_MS = 5000;

/** The e2e projects. Nx takes seconds to list them, so a known one is not looked up again. */
export class Projects {
  #known: GraphNode[] = [];
  #loading?: Promise<GraphNode[]>;

  constructor(private readonly load: () => Promise<GraphNode[]>) {}

  async all(): Promise<GraphNode[]> {
    this.#loading ??= this.load().finally(() => {
      setTimeout(() => (this.#loading = undefined), FRESH_MS).unref();
    });
    return (this.#known = await this.#loading);
  }

  async named(name: string): Promise<GraphNode> {
    const isIt = (project: GraphNode): boolean => project.name === name;
    const project = this.#known.find(isIt) ?? (await this.all()).find(isIt);
    if (project) return project;
    throw new Refusal(
      404,
      `There is no e2e project ${JSON.stringify(name)}.`,
      `The projects with a Playwright config are ${this.#known.map((known) => known.name).join(', ')}.`,
      'Name one of those.',
    );
  }
}
