import { cache } from 'react';
import { localAdministrator } from '@/lib/db/users';

/** Who is making this request. Every page, action and route asks here. */
export const currentActor = cache(localAdministrator);
