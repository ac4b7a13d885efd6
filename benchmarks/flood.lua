-- For wrk: post the lines of a file in turn, then print the result as JSON.

local requests, sent = {}, 0

function init(args)
  for body in io.lines(args[1]) do
    table.insert(requests, wrk.format("POST", nil, { ["Content-Type"] = "application/json" }, body))
  end
end

function request()
  sent = sent + 1
  return requests[sent % #requests + 1]
end

function done(summary)
  local errors = 0
  for _, count in pairs(summary.errors) do
    errors = errors + count
  end
  print(string.format('{"rate": %f, "errors": %d}', summary.requests / summary.duration * 1e6, errors))
end
