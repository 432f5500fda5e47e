import { afterAll } from 'vitest';
import { cleanUp, launch as launchIn, scratchFolder } from '@/tests/harness/scratch';

afterAll(cleanUp);

export const newFolder = scratchFolder;

/** Starts Misstep until the test file ends. */
export const launch = ({ folder = newFolder(), ...options } = {}) => launchIn({ folder, ...options });
