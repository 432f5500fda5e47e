import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import {
  firstLink,
  followLink,
  issueLink,
  linkForEmail,
  ownerOfLink,
} from '@/lib/store/accounts/password-links';
import { readMembers, setRoles } from '@/lib/store/accounts/roles';
import { signIn } from '@/lib/store/accounts/sessions';
import { createUser, removeUser, updateUser } from '@/lib/store/accounts/users';
import { read, write } from '@/lib/store/db/connection';
import { admin, courseWith, everythingStored, QUESTIONS, userWith } from '@/tests/store/fixture';

const PASSWORD = 'three unrelated words';
const visitor = { headers: new Headers(), client: 'test' };
const follow = (link, person = {}, password = PASSWORD) => followLink(path.basename(link), password, person);
const invite = (name, administrator) =>
  createUser(admin, { name, email: `${name}@school.test`, administrator });
const sessionsOf = ({ id }) => read().session.count({ where: { userId: id } });

test('a link works once, only while it is the newest and fresh, and signs its owner out everywhere', async () => {
  const user = await invite('Tess');
  await expect(signIn(visitor, user.email, PASSWORD)).rejects.toThrow('is wrong');
  const [replaced, link] = [await issueLink(admin, user.id), await issueLink(admin, user.id)];
  await expect(follow(replaced)).rejects.toThrow('has been used, or has expired');
  await expect(follow(link, {}, 'short')).rejects.toThrow('at least 10 characters');
  await follow(link);
  await expect(follow(link)).rejects.toThrow('has been used');
  await signIn(visitor, ' TESS@school.test ', PASSWORD);

  const reset = await linkForEmail('Tess@school.test');
  expect(JSON.stringify(await everythingStored())).not.toMatch(
    new RegExp(`${PASSWORD}|${path.basename(reset)}`),
  );
  expect(await sessionsOf(user)).toBe(1);
  await follow(reset, {}, 'another long password');
  expect(await sessionsOf(user)).toBe(0);
  await expect(signIn(visitor, user.email, PASSWORD)).rejects.toThrow('is wrong');

  const old = await issueLink(admin, user.id);
  await write((tx) => tx.verification.updateMany({ data: { expiresAt: new Date(Date.now() - 1) } }));
  await expect(follow(old)).rejects.toThrow('has expired');
});

test('a sign-in made during another’s transaction survives its rollback', async () => {
  const user = await invite('Sam');
  await follow(await issueLink(admin, user.id));
  const doomed = write(async () => {
    await setTimeout(400);
    throw new Error('rolled back');
  });
  await Promise.all([expect(doomed).rejects.toThrow('rolled back'), signIn(visitor, user.email, PASSWORD)]);
  expect(await sessionsOf(user)).toBe(1);
});

test('an address names one account', async () => {
  await invite('Lee');
  await expect(invite('LEE')).rejects.toThrow('Lee already has an account');
  await expect(createUser(admin, { name: 'Kim', email: 'kim' })).rejects.toThrow('Type an email address');
  await expect(linkForEmail('kim@school.test')).rejects.toThrow('The administrators are admin@school.test');
});

test('there is always an administrator', async () => {
  await expect(removeUser(admin, admin.id)).rejects.toThrow('Only another administrator');
  await expect(updateUser(admin, admin.id, { ...admin, administrator: false })).rejects.toThrow(
    'Only another',
  );
  const other = await invite('Other', true);
  const link = await issueLink(admin, other.id);
  const outcomes = await Promise.allSettled([removeUser(admin, other.id), removeUser(other, admin.id)]);
  expect(outcomes.map(({ status }) => status)).toEqual(['fulfilled', 'rejected']);
  expect(await ownerOfLink(path.basename(link))).toBeUndefined();
});

test('a form that has been open for a while changes only what was clicked in it', async () => {
  const id = await courseWith(QUESTIONS, 'student,question,option,class\nAl,Q1,A,9A\nBo,Q1,B,9B');
  const { id: userId } = await userWith(id, ['teacher', 'expert'], ['9A']);
  const {
    classes,
    members: [shown],
  } = await readMembers(admin, id);
  const held = async () => (await readMembers(admin, id)).members;
  await setRoles(admin, id, { userId, roles: ['expert'], classIds: [] }, shown);

  await setRoles(admin, id, { ...shown, roles: [...shown.roles, 'researcher'] }, shown);
  expect(await held()).toEqual([{ userId, roles: ['expert', 'researcher'], classIds: [] }]);
  const classIds = classes.map((each) => each.id);
  await expect(setRoles(admin, id, { ...shown, classIds }, shown)).rejects.toThrow(
    'Only a teacher has classes',
  );
});

test('a former administrator holds no role, and editing their name does not make them one again', async () => {
  const id = await courseWith();
  const user = await userWith(id, ['teacher', 'expert']);
  await updateUser(admin, user.id, { administrator: true });
  await updateUser(admin, user.id, { administrator: false });
  await updateUser(admin, user.id, { name: 'Renamed' });
  expect((await readMembers(admin, id)).members).toEqual([]);
  expect(await read().user.findUnique({ where: { id: user.id } })).toMatchObject({
    name: 'Renamed',
    administrator: false,
  });
});

test('the first link makes one administrator, even if two follow it at once', async () => {
  expect(await firstLink()).toBeUndefined();
  await write((tx) => tx.user.deleteMany());
  const link = await firstLink();
  await Promise.allSettled(['a', 'b'].map((name) => follow(link, { name, email: `${name}@school.test` })));
  expect(await read().user.findMany()).toMatchObject([{ administrator: true }]);
  expect(await firstLink()).toBeUndefined();
});
