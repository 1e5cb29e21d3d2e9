-- Builds some walls that stand for good. After that, it adds a crate in one tick and removes it in the next.

---@return Wall
local function add_crate()
  return world:add_wall { rect = { world:random_point(), 1, 1 } }
end

return rules {
  params = { standing = 0 },
  update = function(self)
    if world.tick == 1 then
      for _ = 1, self.standing do
        add_crate()
      end
    elseif self.crate then
      world:remove(self.crate)
      self.crate = nil
    else
      self.crate = add_crate()
    end
  end,
}
