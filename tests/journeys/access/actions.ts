// Who may call which server action, and with what. Every action of the build must have a line.
import { form } from '@/tests/harness/visitor';
import {
  ADMINISTRATOR,
  ANALYSTS,
  EVERYONE,
  EXPERT,
  ITS_UPLOADER,
  SIGNED_IN,
  TEACHER,
  UPLOADERS,
} from './routes';

/** Those who may do call them in this order, so what destroys comes last. */
export function calls({ id, cluster, own, other, spareUser, name, upload, imported, backup }) {
  const person = form({ name: 'New', email: 'new@school.test' });
  const lesson = form({ day: '2020-01-01', who: 'everyone' });
  const verdict = { number: cluster, holds: true, picked: 2, chances: 2 };
  const aboutStudents = (roles, { classId, student, classmate }) => [
    ['judge', roles, id, { ...verdict, studentId: student }],
    ['recordReteaching', roles, id, String(classId), cluster, lesson],
    ['addToReteaching', roles, id, { number: cluster, time: 0, studentIds: [student] }],
    ['forgetReteaching', roles, id, { number: cluster, time: 0, studentIds: [student] }],
    ['saveStudentName', roles, id, student, form({ name: 'Renamed' })],
    ['mergeRecord', roles, id, student, classmate],
    ['separateRecord', roles, id, classmate],
    ['saveClassName', roles, id, classId, form({ name: `Class ${classId}` })],
  ];
  return [
    ['enter', EVERYONE, form({ email: 'nobody@school.test', password: 'not a password' })],
    ['join', EVERYONE, 'no-such-link', form({ password: 'a long password' })],
    ['savePassword', SIGNED_IN, form({ present: '', password: 'short' })],
    ['hideNames', SIGNED_IN, false],
    ['addCourse', ADMINISTRATOR, form({ name: 'Another' })],
    ['invite', ADMINISTRATOR, person],
    ['renewLink', ADMINISTRATOR, spareUser],
    ['saveAccount', ADMINISTRATOR, spareUser, form({ name: 'Spare', email: 'spare@school.test' })],
    ['saveRoles', ADMINISTRATOR, id, form({ user: spareUser, role: 'expert' })],
    ['removeAccount', ADMINISTRATOR, spareUser],
    ['saveCourseName', ADMINISTRATOR, id, form({ name })],

    ['runWithSettings', ANALYSTS, id, form({ method: 'default' })],
    ['runAgain', ANALYSTS, id],
    ['stopRun', ANALYSTS, id, 2],
    ['compareModels', ANALYSTS, id, form({ model: 'majority', task: 'option' })],
    ['compareClusterings', ANALYSTS, id, form({ methods: 'default', ks: 'auto', seeds: '1' })],
    ['stopComparison', ANALYSTS, id, 4],
    ['deleteFiles', ANALYSTS, id, 1],
    ['saveDecision', EXPERT, id, { kind: 'mark-unnameable', options: [{ question: 0, position: 2 }] }, 99],
    ['saveWording', EXPERT, id, 0, { text: 'One?', subjects: [], options: ['a', 'b', 'c', 'd'] }, 99],
    ['dropPicture', EXPERT, id, 0, 99],
    ['undo', EXPERT, id, 2],
    ['saveKey', EXPERT, id, 0, form({ key: 1 })],
    ['flagKey', TEACHER, id, 0, form({ key: 2 })],
    ['readUpload', ITS_UPLOADER, id, upload],
    ['replyTo', ITS_UPLOADER, id, upload, {}, false],
    ['discard', UPLOADERS, id, upload],

    ...aboutStudents(TEACHER, own),
    ...aboutStudents(ADMINISTRATOR, other),
    ['moveTicked', TEACHER, id, form({ to: own.classId, student: own.student })],
    ['moveTicked', ADMINISTRATOR, id, form({ to: other.classId, student: own.classmate })],
    ['moveTicked', ADMINISTRATOR, id, form({ to: other.classId, student: other.student })],
    ['mergeRecord', ADMINISTRATOR, id, own.student, other.student],
    ['addClass', ADMINISTRATOR, id, form({ name: 'New class' })],
    ['removeClass', ADMINISTRATOR, id, own.classId],
    ['removeStudent', ADMINISTRATOR, id, own.student],
    ['undoUpload', ADMINISTRATOR, id, imported],
    ['removeCourse', ADMINISTRATOR, id, form({ name })],
    ['makeBackup', ADMINISTRATOR],
    ['restoreTicked', ADMINISTRATOR, backup, form({ course: id })],
    ['removeBackup', ADMINISTRATOR, backup],
    ['openDemo', ADMINISTRATOR],
    ['leave', EVERYONE],
  ];
}
