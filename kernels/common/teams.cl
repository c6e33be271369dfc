/* A team is a power-of-two number of a group's work-items, which merge their results in a tree.
 *   TEAMS  0 if a team is one work-item; there is then no local memory
 */
#ifndef TEAMS_CL
#define TEAMS_CL

/* Merges the team's `value`s into that of member 0. The members' local IDs have a stride of `apart`, and `shared` has
 * an entry for each work-item. */
#define MERGE_TEAM(shared, value, merge, team, member, apart)                  \
    for (int half_team = (team) / 2; half_team > 0; half_team /= 2) {          \
        if ((member) >= half_team && (member) < 2 * half_team)                 \
            shared[get_local_id(0)] = value;                                   \
        barrier(CLK_LOCAL_MEM_FENCE);                                          \
        if ((member) < half_team)                                              \
            merge(&value, shared[(int)get_local_id(0) + half_team * (apart)]); \
    }

#endif
