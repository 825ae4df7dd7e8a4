import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Account, Session } from "./api/types";

export const SessionContext = createContext<Session>({
  account: null,
  registration: "closed",
  members_only: false,
});

export interface Visitor {
  account: Account | null;
  isAdmin: boolean;
  mayOrganise: boolean;
  /** Only decides what to offer; the server decides what is allowed. */
  mayTouch: (owner: string | null) => boolean;
}

export function useVisitor(): Visitor {
  const { account } = useContext(SessionContext);
  const isAdmin = account?.role === "admin";
  return {
    account,
    isAdmin,
    mayOrganise: isAdmin || account?.role === "organiser",
    mayTouch: (owner) => isAdmin || (account !== null && account.name === owner),
  };
}
