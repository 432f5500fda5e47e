import type { Dataset } from '@/lib/data/dataset';
import { naturally } from '@/lib/formats/matching/names';
import { sharedMemo } from '@/lib/runtime/memoize';
import type { Roster, ShownStudent } from '@/lib/store/course/roster';
import type { CourseView } from '@/lib/views/course-view';

export interface GroupMember extends ShownStudent {
  /** Their place in the Dataset. */
  student: number;
}

/** Students whom the user teaches: a class, those in no class, or all of them. */
export interface Group {
  /** Its part of the address. */
  key: string;
  name: string;
  classId?: number;
  /** In the order of the Dataset. */
  unsorted: GroupMember[];
  /** In the order of their labels, so that hidden names are not given away by the alphabet. */
  readonly members: GroupMember[];
}

/** Each class by name, then those in no class if there are any, and last everyone. */
export function groupsOf({ data, identify, classes }: CourseView): Group[] {
  return groupsFor(identify, classes, data);
}

const groupsFor = sharedMemo(
  'groups',
  (identify: Roster['identify'], taught: Roster['classes'], data: Dataset) => {
    const classes = taught
      .toSorted((a, b) => naturally(a.name, b.name))
      .map(({ id, name }) => emptyGroup(String(id), name, id));
    const [unplaced, everyone] = [emptyGroup('none', 'In no class'), emptyGroup('all', 'All students')];
    const byId = new Map(classes.map((group) => [group.classId, group]));
    for (const student of data.students.keys()) {
      const shown = identify(student);
      if (!shown?.taught) continue;
      const member = Object.assign(shown, { student });
      (byId.get(member.classId) ?? unplaced).unsorted.push(member);
      everyone.unsorted.push(member);
    }
    return [...classes, ...(classes.length > 0 && unplaced.unsorted.length > 0 ? [unplaced] : []), everyone];
  },
);

function emptyGroup(key: string, name: string, classId?: number): Group {
  let sorted: GroupMember[] | undefined;
  return {
    key,
    name,
    classId,
    unsorted: [],
    get members() {
      return (sorted ??= this.unsorted.toSorted((a, b) => naturally(a.label, b.label)));
    },
  };
}
