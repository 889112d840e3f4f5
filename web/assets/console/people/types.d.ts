/** A shopper, a member of staff or an API token, as staff see them. */
interface Member {
  id: string;
  email: string | null;
  name: string;
  role: Role;
  email_verified: boolean;
  two_step: boolean;
  blocked: boolean;
  created_at: string;
}

interface Token extends Member {
  maker: { kind: string; name?: string };
}

interface Invitation {
  id: string;
  email: string;
  role: Role;
  expires_at: string;
}

interface LoggedAction {
  actor: string;
  method: string;
  path: string;
  body: string;
  at: string;
}
