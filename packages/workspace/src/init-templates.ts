import { FIX_DEFAULTS, optionSchemas } from '@stably/contracts';

export const RULES = `# Rules for repairing our tests

<!--
Write down what a new colleague should know before changing this workspace's Playwright tests.
Keep it short, and keep secrets out: this file is committed and may be shown to a model.
-->

## Locators

<!-- For example: prefer roles and labels, and keep locators in the page objects. -->

## Behaviour that must not change

<!-- For example: a different price or total is always a bug. -->

## Test data and set-up

<!-- For example: tests sign in through the shared fixture, never through the form. -->
`;

export const SETTINGS = `# yaml-language-server: $schema=./node_modules/stably/dist/stably.schema.json
version: 1

# Each setting is shown with its default. A target's options and flags override it.
agent:
  fix:
    # ${optionSchemas.fix.shape.testCode.unwrap().description}
    testCode: ${FIX_DEFAULTS.testCode}
`;
