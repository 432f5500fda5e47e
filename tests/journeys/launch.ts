import { afterAll } from 'vitest';
import { cleanUp, launch as launchIn, scratchFolder } from '@/bench/drills/scratch';

afterAll(cleanUp);

export const newFolder = scratchFolder;

/** Starts Misstep until the test file ends. */
export const launch = ({ folder = newFolder(), ...options } = {}) => launchIn({ folder, ...options });
