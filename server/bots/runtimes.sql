-- name: list_runtimes(names)
-- A package counts only if every worker with that runtime has it, since any may take a match.
SELECT runtime AS name, count(live_worker.name) AS workers,
       min(runtimes -> runtime ->> 'api_version') AS api_version,
       to_jsonb(ARRAY(
         SELECT jsonb_build_object('name', key, 'version', min(value))
           FROM live_worker AS each, jsonb_each_text(each.runtimes -> runtime -> 'packages')
          GROUP BY key HAVING count(*) = (SELECT count(*) FROM live_worker AS able
                                           WHERE able.runtimes ? runtime)
          ORDER BY key)) AS packages
  FROM jsonb_array_elements_text(:names) WITH ORDINALITY AS wanted (runtime, place)
  LEFT JOIN live_worker ON runtimes ? runtime
 GROUP BY runtime, place ORDER BY place;

-- name: find_lacking(names)
-- With no worker at all, nothing is known of them.
SELECT array_to_string(names, ' and ') AS names
  FROM (SELECT ARRAY(SELECT jsonb_array_elements_text(:names)) AS names) AS needed
 WHERE EXISTS (SELECT FROM live_worker)
   AND NOT EXISTS (SELECT FROM live_worker WHERE runtimes ?& names);
